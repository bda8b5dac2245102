import { type Field, MessageReader } from 'apache-arrow'

interface ArrowField {
  name: string
  type: string
  nullable: boolean
}

/** The value of `ARROW:schema` is an Arrow IPC message in base64. */
export function decodeArrowSchema(base64: string): ArrowField[] {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))
  const fields: Field[] = new MessageReader(bytes).readSchema(true)?.fields ?? []
  return fields.map(({ name, type, nullable, metadata }) => {
    const extension = metadata.get('ARROW:extension:name')
    return { name, nullable, type: extension ? `${extension} (${String(type)})` : String(type) }
  })
}
