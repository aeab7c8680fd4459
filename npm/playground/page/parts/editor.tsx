import { history, historyKeymap, insertNewlineKeepIndent, standardKeymap } from '@codemirror/commands';
import { Annotation, Compartment, Prec } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

import { coverage, type Lines } from './coverage.js';
import { highlighting } from './syntax.js';

interface Props {
  label: string;
  /** Shown beside the label. */
  note?: ComponentChildren;
  text: string;
  whenEmpty: string;
  covered?: Lines[];
  /** The id of the message that says what is wrong with the text. */
  fault?: string;
  /** A text from outside is an edit of this one, which can be undone. By default it is another document. */
  keepsHistory?: boolean;
  onInput: (text: string) => void;
}

const fromOutside = Annotation.define<boolean>();
const settings = new Compartment();
const undoing = new Compartment();

/** Tab is not bound, so it always moves the focus on. */
export function Editor({ label, note, text, whenEmpty, covered = [], fault, keepsHistory, onInput }: Props) {
  const id = useId();
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef({ text, onInput });

  useLayoutEffect(() => {
    const report = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (!docChanged || transactions.some((change) => change.annotation(fromOutside))) return;
      const lineEnd = latest.current.text.includes('\r\n') ? '\r\n' : '\n';
      latest.current.text = state.doc.sliceString(0, undefined, lineEnd);
      latest.current.onInput(latest.current.text);
    });
    // A dropped file is the view's to take; the editor would mix it into its text.
    const leaveFiles = EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) });
    // The standard Enter needs a grammar.
    const enter = { key: 'Enter', run: insertNewlineKeepIndent, shift: insertNewlineKeepIndent };
    const keys = keymap.of([enter, ...standardKeymap.filter(({ key }) => key !== 'Enter'), ...historyKeymap]);
    const look = [lineNumbers(), highlighting, EditorView.lineWrapping];
    view.current = new EditorView({
      parent: frame.current!,
      doc: text,
      extensions: [undoing.of(history()), keys, look, settings.of([]), Prec.high(leaveFiles), report],
    });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const isNew = text !== latest.current.text;
    latest.current = { text, onInput };
    if (!isNew) return;
    const changes = { from: 0, to: view.current!.state.doc.length, insert: text };
    // A history that is taken out and put back starts empty.
    const effects = keepsHistory ? [] : undoing.reconfigure([]);
    view.current!.dispatch({ changes, effects, annotations: fromOutside.of(true) });
    view.current!.dispatch({ effects: undoing.reconfigure(history()) });
  });

  useLayoutEffect(() => {
    const attributes = {
      'aria-labelledby': id,
      tabindex: '0',
      ...(fault && { 'aria-invalid': 'true', 'aria-describedby': fault }),
    };
    const chosen = [coverage(covered), placeholder(whenEmpty)];
    view.current!.dispatch({ effects: settings.reconfigure([chosen, EditorView.contentAttributes.of(attributes)]) });
  }, [whenEmpty, fault, covered.join()]);

  return (
    <div class="editor">
      <div class="editor-head">
        <span id={id} class="label">
          {label}
        </span>
        <span class="note">{note}</span>
      </div>
      <div ref={frame} class="editor-frame" />
    </div>
  );
}
