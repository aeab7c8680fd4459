import type MagicString from 'magic-string';

export interface Stamped {
  code: string;
  map: string;
}

/** A string literal for `file:line:column:name`, which is safe in a script and in a double-quoted attribute. */
export function stampOf(file: string, line: number, column: number, name: string): string {
  const escape = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `'${`${file}:${line}:${column}:${name}`.replace(/[^\w/.:@ ()[\]$+-]/g, escape)}'`;
}

export function finished(text: MagicString): Stamped | undefined {
  return text.hasChanged()
    ? { code: text.toString(), map: text.generateMap({ hires: 'boundary' }).toString() }
    : undefined;
}
