import { core } from '../core/tools.js';

export const MASK = '•••';
export const PARAMETER = /(?<=[?&#])([^?&#=]+)=([^?&#]+)/g;

/** A shorter text may well be an ordinary word of the page. */
const DISTINCT_LENGTH = 8;

/** The passwords that steps have filled in, and the tokens in addresses. None may reach a capture. */
export class Secrets {
  #forms = new Set<string>();
  /** A link keeps these for the page that it leads to, and an attribute for the digest by which an issue is known. */
  #tokens = new Set<string>();

  add(secret: string): void {
    const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
    const forms = [secret, secret.replace(/\s+/g, ' ').trim(), encodeURIComponent(secret), inForm];
    const quoted = [secret.replaceAll('"', '&quot;'), secret.replace(/[\\"]/g, '\\$&')];
    for (const form of [...forms, ...quoted, ...inBase64(secret)]) if (form) this.#forms.add(form);
  }

  /** Takes the values of the parameters that are named as secrets. */
  addTokensOf(address: string): void {
    for (const [pair, name = '', value = ''] of address.matchAll(PARAMETER)) {
      if (!core().isSecretParameter(name, value)) continue;
      const bare = value.length < DISTINCT_LENGTH ? [] : [value, new URLSearchParams(pair).get(name) ?? value];
      for (const form of [pair, ...bare].filter((form) => !this.#forms.has(form))) {
        this.#tokens.add(form);
        this.#forms.add(form);
      }
    }
  }

  get isEmpty(): boolean {
    return this.#forms.size === 0;
  }

  areIn(text: string): boolean {
    return [...this.#forms].some((form) => text.includes(form));
  }

  /** Masks every text in a value. */
  maskAll<T>(value: T, forms?: string[]): T {
    if (this.isEmpty) return value;
    return JSON.parse(JSON.stringify(value), (_, each: unknown) =>
      typeof each === 'string' ? this.mask(each, forms) : each,
    ) as T;
  }

  /** Only the query and the fragment: a weak password may well be the name of a page. */
  maskAddress(url: string): string {
    return url.replace(/[?#].*/, (rest) => this.mask(rest));
  }

  maskLink(url: string): string {
    return url.replace(/[?#].*/, (rest) => this.mask(rest, this.passwords()));
  }

  passwords(): string[] {
    return [...this.#forms].filter((form) => !this.#tokens.has(form));
  }

  mask(text: string, forms = [...this.#forms]): string {
    return forms.reduce((masked, form) => maskCutEnd(masked.replaceAll(form, MASK), form), text);
  }
}

/** A text that was cut short may end in the start of a secret. */
function maskCutEnd(text: string, secret: string): string {
  if (!text.includes('…')) return text;
  for (let length = secret.length - 1; length > 2; length--)
    text = text.replaceAll(`${secret.slice(0, length)}…`, `${MASK}…`);
  return text;
}

/** The part of its base64 that is the same whatever stands around it, for each of the three ways it can fall. */
function inBase64(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const forms = [0, 1, 2].map((skipped) => {
    const whole = bytes.subarray(skipped, bytes.length - ((bytes.length - skipped) % 3));
    return [whole.toString('base64'), whole.toString('base64url')];
  });
  return forms.flat().filter((form) => form.length >= DISTINCT_LENGTH);
}
