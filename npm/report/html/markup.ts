// HTML in which every value is text, unless it is itself markup.

export class Markup {
  constructor(readonly text: string) {}
}

export type Part = Markup | string | number | false | undefined | Part[];

/** A template's own line breaks become one space, since their indentation would double a large report. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  const raw = strings.map((text) => text.replace(/\s*\n\s*/g, ' '));
  return new Markup(String.raw({ raw }, ...parts.map(render)));
}

/** A long path may break after each slash. */
export const code = (text: string) => new Markup(`<code>${render(text).replace(/(?<=\w)\//g, '/<wbr>')}</code>`);

/** For CORA's own sentences, which have their code between backticks. */
export function sentence(text: string): Part {
  return text.split(/`([^`]+)`/).map((piece, at) => (at % 2 ? code(piece) : piece));
}

export function list(items: Part[], tag: 'ul' | 'ol' = 'ul'): Markup {
  return new Markup(`<${tag}>${items.map((item) => `<li>${render(item)}</li>`).join('')}</${tag}>`);
}

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(render).join('');
  if (part === false || part === undefined) return '';
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
