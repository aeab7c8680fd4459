const MASK = '•••';

/** The passwords that steps have filled in. None may reach a capture. */
export class Secrets {
  #forms = new Set<string>();

  add(secret: string): void {
    const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
    const forms = [secret, secret.replace(/\s+/g, ' ').trim(), encodeURIComponent(secret), inForm];
    const quoted = [secret.replaceAll('"', '&quot;'), secret.replace(/[\\"]/g, '\\$&')];
    for (const form of [...forms, ...quoted]) if (form) this.#forms.add(form);
  }

  get isEmpty(): boolean {
    return this.#forms.size === 0;
  }

  areIn(text: string): boolean {
    return [...this.#forms].some((form) => text.includes(form));
  }

  /** Masks every text in a value. */
  maskAll<T>(value: T): T {
    if (this.isEmpty) return value;
    return JSON.parse(JSON.stringify(value), (_, each: unknown) =>
      typeof each === 'string' ? this.mask(each) : each,
    ) as T;
  }

  /** Only the query and the fragment: a weak password may well be the name of a page. */
  maskAddress(url: string): string {
    return url.replace(/[?#].*/, (rest) => this.mask(rest));
  }

  mask(text: string): string {
    return [...this.#forms].reduce((masked, form) => maskCutEnd(masked.replaceAll(form, MASK), form), text);
  }
}

/** A text that was cut short may end in the start of a secret. */
function maskCutEnd(text: string, secret: string): string {
  if (!text.includes('…')) return text;
  for (let length = secret.length - 1; length > 2; length--)
    text = text.replaceAll(`${secret.slice(0, length)}…`, `${MASK}…`);
  return text;
}
