import { type Field, MessageReader } from 'apache-arrow'

interface ArrowField {
  name: string
  type: string
  nullable: boolean
}

/** The value of `ARROW:schema` is an Arrow IPC message in base64. */
export function decodeArrowSchema(base64: string): ArrowField[] {
  const binary = atob(base64)
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at))
  const fields: Field[] = new MessageReader(bytes).readSchema(true)?.fields ?? []
  return fields.map(({ name, type, nullable, metadata }) => {
    const extension = metadata.get('ARROW:extension:name')
    // Arrow's library spells a precision and a scale as if they were a number: `Decimal[6e+2]`.
    const spelled = String(type).replace(/Decimal\[(\d+)e\+?(-?\d+)]/g, 'Decimal($1, $2)')
    return { name, nullable, type: extension ? `${extension} (${spelled})` : spelled }
  })
}
