import type { SourceLocation } from '#wasm/tools';

import type { Clue } from '../probe/frameworks/clue.js';

const TAG = /<([\p{L}_$][\p{L}\p{N}_$.:-]*)/uy;

/** The opening tag at a clue's place in a file. A place that holds no such tag gives none, rather than a wrong line. */
export function tagAt(text: string, { name, line, column, inside }: Clue): Omit<SourceLocation, 'file'> | undefined {
  if (!line || column === undefined) return undefined;
  const lines = text.split('\n');
  const offset = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0) + column - 1;
  const start = inside ? text.lastIndexOf(`<${name}`, offset) : offset;
  TAG.lastIndex = start;
  const written = start < 0 ? undefined : TAG.exec(text)?.[1];
  if (!written || (isElement(written) && isElement(name) && written !== name)) return undefined;
  const before = text.slice(0, start).split('\n');
  return { name: written, line: before.length, column: (before.at(-1) ?? '').length + 1 };
}

function isElement(name: string): boolean {
  return /^(?!component$|slot$)[a-z][a-z\d]*$/.test(name);
}
