import { type Extension, RangeSet, type Text } from '@codemirror/state';
import { Decoration, EditorView, GutterMarker, gutterLineClass } from '@codemirror/view';

/** A first and a last line, counted from 1. */
export type Lines = readonly [number, number];

const covered = Decoration.line({ class: 'covered' });
const bar = new (class extends GutterMarker {
  override elementClass = 'covered';
})();

/** Marks lines with a tint and a bar. */
export function coverage(ranges: Lines[]): Extension {
  return [
    EditorView.decorations.compute(['doc'], ({ doc }) =>
      RangeSet.of(starts(doc, ranges).map((at) => covered.range(at))),
    ),
    gutterLineClass.compute(['doc'], ({ doc }) => RangeSet.of(starts(doc, ranges).map((at) => bar.range(at)))),
  ];
}

// The ranges may be a keystroke older than the text.
function starts(doc: Text, ranges: Lines[]): number[] {
  const found = [];
  let line = 1;
  for (const [first, last] of ranges.toSorted(([one], [other]) => one - other)) {
    for (line = Math.max(line, first); line <= Math.min(last, doc.lines); line++) found.push(doc.line(line).from);
  }
  return found;
}
