/** CodeMirror, in a shadow root: there its styles need no exception to the content security policy. */

import type { CompletionSource } from '@codemirror/autocomplete';
import { autocompletion, closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Compartment } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { isFLogic } from '../../api/query-language.js';
import type { ApiError } from '../api.js';
import { highlightingFor } from './languages.js';

interface Props {
  readonly text: string;
  readonly onChange: (text: string) => void;
  readonly onRun: () => void;
  readonly complete: CompletionSource;
  /** Marked in place if it has a position. */
  readonly error: ApiError | undefined;
}

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--inferred)', fontWeight: '600' },
  { tag: tags.variableName, color: 'var(--accent)' },
  { tag: [tags.string, tags.number], color: 'var(--mined)' },
  { tag: [tags.url, tags.namespace], color: 'var(--link)' },
  { tag: tags.comment, color: 'var(--muted)' },
]);

const THEME = EditorView.theme({
  '&': { fontSize: '0.9rem' },
  '&.cm-focused': { outline: '2px solid var(--accent)' },
  '.cm-scroller': { fontFamily: 'var(--mono)' },
  '.cm-content': { minHeight: '11rem', caretColor: 'var(--text)' },
  '.cm-gutters': { background: 'var(--wash)', color: 'var(--muted)', border: 'none' },
  '.cm-tooltip': { background: 'var(--paper)', border: '1px solid var(--line)' },
});

export function CodeEditor(props: Props): VNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const language = useRef(new Compartment()).current;
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const root = host.current!.attachShadow({ mode: 'open' });
    const run = (): boolean => {
      latest.current.onRun();
      return true;
    };
    editor.current = new EditorView({
      root,
      parent: root,
      doc: props.text,
      extensions: [
        [lineNumbers(), history(), bracketMatching(), closeBrackets(), EditorView.lineWrapping],
        [THEME, syntaxHighlighting(COLOURS), language.of([])],
        autocompletion({ override: [(context) => latest.current.complete(context)] }),
        keymap.of([{ key: 'Mod-Enter', run }, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ 'aria-label': 'Query' }),
        EditorView.updateListener.of(
          (update) => update.docChanged && latest.current.onChange(update.state.doc.toString()),
        ),
      ],
    });
    return () => editor.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const { doc } = editor.current!.state;
    if (doc.toString() !== props.text) {
      editor.current!.dispatch({ changes: { from: 0, to: doc.length, insert: props.text } });
    }
  }, [props.text]);

  useEffect(
    () => editor.current!.dispatch({ effects: language.reconfigure(highlightingFor(props.text)) }),
    [isFLogic(props.text)],
  );
  useEffect(() => markError(editor.current!, props.error), [props.error]);

  return <div class="editor" ref={host} />;
}

function markError(editor: EditorView, error: ApiError | undefined): void {
  const { state } = editor;
  const { line, column = 1 } = error?.position ?? {};
  if (!error || !line) return editor.dispatch(setDiagnostics(state, []));
  const place = state.doc.line(Math.min(line, state.doc.lines));
  const from = Math.min(place.from + column - 1, place.to);
  const to = state.wordAt(from)?.to ?? Math.min(from + 1, place.to);
  editor.dispatch(setDiagnostics(state, [{ from, to, severity: 'error', message: error.message }]));
}
