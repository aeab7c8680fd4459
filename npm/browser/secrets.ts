import { core } from '../core/tools.js';

export const MASK = '•••';

/** A shorter text may well be an ordinary word of the page. */
const DISTINCT_LENGTH = 8;

/** CORA's own words, names from the project's source, and what the core has made of masked text. */
const OWN_FIELDS = new Set(
  `failure.kind failure.step failure.reason content.mediaType failedRequests.kind failedRequests.method brokenRules
  shortfalls.need shortfalls.cause.kind notScanned notes appNotes gaps formKey ran chains rendered hidden styles
  findings.rule findings.impact findings.contrast findings.related findings.screenshot
  elements.tag elements.role elements.position heldRequests.kind heldRequests.method cause.kind
  exploration.restraint exploration.tried exploration.unreached.cause.kind`.split(/\s+/),
);
/** The same of a move, wherever it stands. */
const OF_MOVES = /(^|\.)((moves|dark)\.kind|(opener|switch)\.(key|path|digest))$/;
const [ATTRIBUTES, LINKS] = ['elements.attributes', 'links.url'];
/** Only their query and fragment are masked: a weak password may well be the name of a page. */
const ADDRESSES = new Set(['url', 'requested', 'loginUrl', LINKS]);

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
    for (const pair of core().secretParameters(address)) {
      const value = valueOf(pair);
      const bare = value.length < DISTINCT_LENGTH ? [] : [value, ...new URLSearchParams(pair).values()];
      for (const form of [pair, ...bare].filter((form) => !this.#forms.has(form))) {
        this.#tokens.add(form);
        this.#forms.add(form);
      }
    }
  }

  copy(): Secrets {
    const copy = new Secrets();
    [copy.#forms, copy.#tokens] = [new Set(this.#forms), new Set(this.#tokens)];
    return copy;
  }

  get isEmpty(): boolean {
    return this.#forms.size === 0;
  }

  areIn(text: string): boolean {
    return [...this.#forms].some((form) => text.includes(form));
  }

  /**
   * The one way out for what a page says. It masks every text in the value but the fields that are listed as CORA's own,
   * so a new field is safe by default. `toStore` is for a value that is written to a file.
   */
  mask<T extends object>(value: T, { toStore = false } = {}): T {
    if (this.isEmpty) return value;
    const all = [...this.#forms];
    const passwords = toStore ? all : all.filter((form) => !this.#tokens.has(form));
    const walk = (each: unknown, field: string): unknown => {
      if (OWN_FIELDS.has(field) || OF_MOVES.test(field) || each === null) return each;
      if (Array.isArray(each)) return each.map((item) => walk(item, field));
      if (typeof each === 'object') {
        const inner = (key: string) => (field === ATTRIBUTES ? field : field ? `${field}.${key}` : key);
        return Object.fromEntries(Object.entries(each).map(([key, item]) => [key, walk(item, inner(key))]));
      }
      if (typeof each !== 'string') return each;
      const forms = field === ATTRIBUTES || field === LINKS ? passwords : all;
      return ADDRESSES.has(field) ? each.replace(/[?#].*/, (rest) => maskText(rest, forms)) : maskText(each, forms);
    };
    return walk(value, '') as T;
  }
}

export function valueOf(parameter: string): string {
  return parameter.slice(parameter.indexOf('=') + 1);
}

function maskText(text: string, forms: string[]): string {
  return forms.reduce((masked, form) => maskCutEnd(masked.replaceAll(form, MASK), form), text);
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
