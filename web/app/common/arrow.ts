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
    return { name, nullable, type: extension ? `${extension} (${String(type)})` : String(type) }
  })
}
