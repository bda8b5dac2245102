/** The WebAssembly module: wasm/bindings.cpp. */
declare module '#core' {
  /** Every view is valid only until the next call into the module. */
  export interface Call {
    addInput(size: number): Uint8Array
    input(index: number): Uint8Array
    /** Done, needs bytes, paused or failed, from 0 to 3. */
    step(): number
    fetches(): Float64Array
    fetchTarget(index: number): Uint8Array
    done(): number
    total(): number
    outputCount(): number
    output(index: number): Uint8Array
    delete(): void
  }

  export interface Core {
    Call: new (operation: string, handle: number) => Call
  }

  export default function createCore(hooks: {
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void
  }): Promise<Core>
}
