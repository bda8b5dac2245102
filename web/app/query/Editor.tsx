import { acceptCompletion, autocompletion, type CompletionSource } from '@codemirror/autocomplete'
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { bracketMatching, syntaxHighlighting } from '@codemirror/language'
import { setDiagnostics } from '@codemirror/lint'
import { Prec } from '@codemirror/state'
import { EditorView, keymap } from '@codemirror/view'
import { FloorplanError } from 'parquet-floorplan'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { highlighting, language } from './language.ts'

interface Props {
  text: string
  /** What is wrong with this very text. */
  mistake?: Error
  complete: CompletionSource
  onChange: (text: string) => void
  onRun: (text: string) => void
}

const THEME = EditorView.theme({
  '&': { height: '100%', fontSize: '13px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.55', overflow: 'auto' },
  '.cm-content': { padding: '10px 0', caretColor: 'var(--ink)' },
  '.cm-line': { padding: '0 12px' },
  '&.cm-focused .cm-matchingBracket': { backgroundColor: 'var(--accent-wash)' },
  '&.cm-focused .cm-nonmatchingBracket': { backgroundColor: 'transparent' },
  '.cm-lintRange-error': {
    backgroundImage: 'none',
    backgroundColor: 'var(--caution-wash)',
    textDecoration: 'underline wavy var(--caution)',
    textUnderlineOffset: '3px',
  },
  '.cm-lintPoint:after': { borderBottomColor: 'var(--caution)' },
  '.cm-diagnostic-error': { borderLeftColor: 'var(--caution)', maxWidth: '420px' },
  '.cm-tooltip': {
    border: '1px solid var(--line-strong)',
    borderRadius: 'var(--radius)',
    backgroundColor: 'var(--raised)',
    boxShadow: 'var(--shadow)',
    fontFamily: 'var(--sans)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)', fontSize: '12px', maxHeight: '16em' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '4px 10px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { backgroundColor: 'var(--accent-wash)', color: 'var(--ink)' },
  '.cm-completionMatchedText': { textDecoration: 'none', color: 'var(--accent)' },
  '.cm-completionDetail': { color: 'var(--muted)', fontStyle: 'normal' },
})

/** Left to itself, Chromium carries the style of what is typed over into an attribute, which the policy forbids. */
const TYPING_OVER = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || data === null || view.state.selection.main.empty) return false
    view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true })
    return true
  },
})

function createView(host: HTMLElement, props: { current: Props }): EditorView {
  // The content security policy forbids style elements, and in a shadow root CodeMirror does without them.
  const root = host.attachShadow({ mode: 'open' })
  const run = (view: EditorView) => {
    props.current.onRun(view.state.doc.toString())
    return true
  }
  return new EditorView({
    root,
    parent: root,
    doc: props.current.text,
    selection: { anchor: props.current.text.length },
    extensions: [
      Prec.highest(
        keymap.of([
          { key: 'Ctrl-Enter', run },
          { key: 'Meta-Enter', run },
          { key: 'Tab', run: acceptCompletion },
        ]),
      ),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      history(),
      language,
      syntaxHighlighting(highlighting),
      bracketMatching(),
      autocompletion({ override: [(context) => props.current.complete(context)], icons: false }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'SQL query' }),
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && props.current.onChange(state.doc.toString()),
      ),
      TYPING_OVER,
      THEME,
    ],
  })
}

export function Editor(given: Props) {
  const { text, mistake } = given
  const host = useRef<HTMLDivElement>(null)
  const view = useRef<EditorView>(null)
  const props = useRef(given)
  props.current = given

  useLayoutEffect(() => {
    if (host.current) view.current = createView(host.current, props)
    return () => view.current?.destroy()
  }, [])

  useLayoutEffect(() => {
    const editor = view.current
    if (!editor) return
    const { doc } = editor.state
    if (doc.toString() !== text) editor.dispatch({ changes: { from: 0, to: doc.length, insert: text } })
    const position = mistake instanceof FloorplanError ? mistake.position : undefined
    const [from = 0, to = 0] = position?.map((at) => Math.min(at, editor.state.doc.length)) ?? []
    editor.dispatch(
      setDiagnostics(
        editor.state,
        mistake && position ? [{ from, to, severity: 'error', message: mistake.message }] : [],
      ),
    )
  }, [text, mistake])

  return <div ref={host} class="editor" />
}
