/**
 * A text field drops line breaks, which would change what a filter matches, so each is shown as one other character.
 * Those are chosen from the ones that the text does not have itself.
 */
export function lineBreaksOf(text: string) {
  const unused = (marks: string[]) => marks.find((mark) => !text.includes(mark)) ?? '\uf8f0'
  const [newLine, carriageReturn] = [unused(['↵', '⏎', '␊', '\uf8f1']), unused(['␍', '⇤'])]
  return {
    show: (meant: string) => meant.replaceAll('\n', newLine).replaceAll('\r', carriageReturn),
    read: (shown: string) => shown.replaceAll(newLine, '\n').replaceAll(carriageReturn, '\r'),
  }
}
