// Adding to and removing from an object or an array in a text, leaving every other byte as it is.
// jsonc-parser's own edits reformat their neighbours and drop the comments before a removed item.

export interface List {
  /** The places of its brackets. */
  open: number;
  close: number;
  items: Item[];
  /** The line end and indentation that go before an item. Empty where the list is on one line. */
  lineStart: string;
  /** One level of indentation. */
  indent: string;
}

export interface Item {
  /** A property's key, or a string's value. */
  name: string;
  start: number;
  valueStart: number;
  end: number;
  /** The place of the comma after it. */
  comma?: number;
}

export function append(text: string, { close, items, lineStart }: List, item: string): string {
  const last = items.at(-1);
  const at = text.slice(0, close).trimEnd().length;
  // The spaces tell a list that was empty from one that was made for its item.
  if (!last && !lineStart) return splice(text, at, at, ` ${item} `);
  const added = splice(text, at, at, `${lineStart || ' '}${item}${last?.comma === undefined ? '' : ','}`);
  return last && last.comma === undefined ? splice(added, last.end, last.end, ',') : added;
}

export function remove(text: string, { open, items }: List, item: Item): string {
  if (item.comma !== undefined) text = splice(text, item.comma, item.comma + 1, '');
  const start = text.slice(0, item.start).trimEnd().length;
  const [spaces = '', next] = /^[ \t]*(?=(.)?)/.exec(text.slice(item.end)) ?? [];
  const isAlone = items.length === 1 && !text.slice(open, item.start).includes('\n');
  if (isAlone) return splice(text, start, item.end + Math.min(spaces.length, 1), '');

  // What follows on the item's line takes its place, and must not slide into a comment on the line above.
  const isFirstOnLine = item === items[0] || text.slice(start, item.start).includes('\n');
  const mayJoinLineAbove = (next === '}' || next === ']') && !/\/\/.*$/.test(text.slice(0, start));
  const keepsPlace = next !== undefined && isFirstOnLine && !mayJoinLineAbove;
  text = keepsPlace ? splice(text, item.start, item.end + spaces.length, '') : splice(text, start, item.end, '');
  const comma = item.comma === undefined ? items.at(-2)?.comma : undefined;
  return comma === undefined ? text : splice(text, comma, comma + 1, '');
}

export function replaceValue(text: string, item: Item, value: string): string {
  return splice(text, item.valueStart, item.end, value);
}

function splice(text: string, start: number, end: number, added: string): string {
  return text.slice(0, start) + added + text.slice(end);
}
