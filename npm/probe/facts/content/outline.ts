import type { InnerTable, Outline, Recording } from '#wasm/tools';

import { handleOf } from '../../handles.js';
import { memoize, oneLine } from '../../tree.js';
import { isDescribed, readShown, type Reach } from './shown.js';
import { startOf } from './words.js';

const RECORDING_FILE = /\.(mp3|m4a|wav|og[agv]|opus|aac|flac|mp4|m4v|mov|webm|avi|wmv)([?#]|$)/i;

export function readOutline(reach: Reach): Outline {
  const isDataTable = memoize(
    (table: Element) =>
      table.matches('table:not([role=none], [role=presentation])') &&
      table.querySelector(':scope > * > tr > th, :scope > tr > th') !== null,
  );
  const innerTable = (table: Element): InnerTable | [] => {
    const [row, outer] = ['tr', 'table'].map((tag) => table.parentElement?.closest(tag));
    return row && outer && isDataTable(outer) ? { element: handleOf(table), cellsInRow: row.childElementCount } : [];
  };
  return {
    root: handleOf(document.documentElement),
    title: oneLine(document.title, 200).toWellFormed(),
    ...readShown(reach, ({ exposed }) => ({
      innerTables: exposed.filter(isDataTable).flatMap(innerTable),
      recordings: exposed.filter(isRecording).map(recording),
    })),
  };
}

/** A link that is named for its file, or that saves it, offers a file and does not present a recording. */
function isRecording(element: Element): boolean {
  if (!element.matches('a[href]:not([download])')) return element.matches('audio[controls]');
  return RECORDING_FILE.test(element.getAttribute('href') ?? '') && !RECORDING_FILE.test(startOf(element, 200));
}

function recording(element: Element): Recording {
  // A transcript stands with its recording, or follows it.
  const following = [element, element.parentElement].flatMap((each) => {
    const next = each?.nextElementSibling;
    return [each, next, next?.nextElementSibling];
  });
  const near = [element.previousElementSibling, ...following].flatMap((each) => each ?? []);
  return {
    element: handleOf(element),
    isLink: element.matches('a'),
    isDescribed: isDescribed(element),
    texts: near.map((each) => startOf(each, 300)),
  };
}
