// Keeps text from a page text in Markdown. A backslash would not do: GitHub also makes mentions and links of plain words.

const WORD = /\(?`[^`]+`[).,;:]*(?=\s|$)|\S+/g;
const PLAIN_WORD = /^[\p{L}\p{N}][\p{L}\p{N}'’-]*$|^[\d.:]+$|^[›…]?$/u;

export function code(text: string): string {
  const fence = '`'.repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)));
  const padding = /^[` ]|[` ]$|^$/.test(text) ? ' ' : '';
  return fence + padding + text + padding + fence;
}

/** Each word that could mean something becomes code. It must not start a line. */
export function prose(text: string): string {
  return text.replace(WORD, (token) => {
    const [, before, word = '', after] = /^(\(?)(.*?)([).,;:]*)$/su.exec(token) ?? [];
    return `${before}${PLAIN_WORD.test(word) ? word : code(/^`([^`]+)`$/.exec(word)?.[1] ?? word)}${after}`;
  });
}
