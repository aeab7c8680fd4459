import { core } from '../core/tools.js';

export const MASK = '•••';

/** A shorter text may well be an ordinary word of the page. */
const DISTINCT_LENGTH = 8;

/** CORA's own words, names from the project's source, and what the core has made of masked text. */
const OWN_FIELDS = new Set(
  `failure.kind failure.step failure.reason content.mediaType failedRequests.kind failedRequests.method brokenRules
  shortfalls.need shortfalls.cause.kind notScanned notes appNotes gaps formKey ran chains rendered hidden styles
  findings.rule findings.impact findings.contrast findings.related findings.evidence.screenshot
  findings.evidence.tabOrder
  elements.tag elements.role elements.position heldRequests.kind heldRequests.method cause.kind
  exploration.restraint exploration.tried exploration.unreached.cause.kind`.split(/\s+/),
);
/** The same of a move, wherever it stands. */
const OF_MOVES = /(^|\.)((moves|dark)\.kind|(opener|switch)\.(key|path|digest|shows))$/;
const [ATTRIBUTES, LINKS] = ['elements.attributes', 'links.url'];
/** Only their query and fragment are masked: a weak password may well be the name of a page. */
const ADDRESSES = new Set(['url', 'requested', 'loginUrl', LINKS]);

/** What a person reads. */
const WORDING = /(^|\.)(text|name|detail)$/;

/** The passwords that steps have filled in, the tokens in addresses, and what clicks reveal. None may reach a capture. */
export class Secrets {
  #forms = new Set<string>();
  /** A link keeps these for the page that it leads to, and an attribute for the digest by which an issue is known. */
  #tokens = new Set<string>();
  #revealed = new Set<string>();
  /** Revealed ones such as `admin`. In an id, a class or an address, that is only the same word. */
  #words = new Set<string>();

  add(secret: string): void {
    for (const form of formsOf(secret)) this.#forms.add(form);
  }

  addRevealed(secret: string): void {
    if (secret.length < DISTINCT_LENGTH || /^\p{Lu}?\p{Ll}+$/u.test(secret)) this.#words.add(secret);
    else for (const form of formsOf(secret)) this.#revealed.add(form);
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

  /** What one page's clicks reveal stays with that page, so that no other's result depends on which came first. */
  forPage(): Secrets {
    const own = new Secrets();
    [own.#forms, own.#tokens] = [this.#forms, this.#tokens];
    return own;
  }

  get isEmpty(): boolean {
    return this.#forms.size + this.#revealed.size + this.#words.size === 0;
  }

  areIn(text: string): boolean {
    return (
      [...this.#forms, ...this.#revealed].some((form) => text.includes(form)) ||
      maskWords(text, [...this.#words]) !== text
    );
  }

  /**
   * The one way out for what a page says. It masks every text in the value but the fields that are listed as CORA's own,
   * so a new field is safe by default. `toStore` is for a value that is written to a file, and `asLoaded` for a page on
   * which no word had been revealed yet.
   */
  mask<T extends object>(value: T, { toStore = false, asLoaded = false } = {}): T {
    if (this.isEmpty) return value;
    const words = asLoaded ? [] : [...this.#words];
    const all = [...this.#forms, ...this.#revealed];
    const passwords = toStore ? all : all.filter((form) => !this.#tokens.has(form));
    const walk = (each: unknown, field: string): unknown => {
      if (OWN_FIELDS.has(field) || OF_MOVES.test(field) || each === null) return each;
      if (Array.isArray(each)) return each.map((item) => walk(item, field));
      if (typeof each === 'object') {
        const inner = (key: string) => (field === ATTRIBUTES ? field : field ? `${field}.${key}` : key);
        const isWord = (key: string, item: unknown) => key === 'value' && words.includes(item as string);
        const entries = Object.entries(each);
        return Object.fromEntries(
          entries.map(([key, item]) => [key, isWord(key, item) ? MASK : walk(item, inner(key))]),
        );
      }
      if (typeof each !== 'string') return each;
      const forms = field === ATTRIBUTES || field === LINKS ? passwords : all;
      if (ADDRESSES.has(field)) return each.replace(/[?#].*/, (rest) => maskText(rest, forms));
      return maskText(WORDING.test(field) ? maskWords(each, words) : maskValues(each, words), forms);
    };
    return walk(value, '') as T;
  }
}

function maskWords(text: string, words: string[]): string {
  const isLetter = (letter = '') => /[\p{L}\p{N}]/u.test(letter);
  const maskWord = (whole: string, word: string) =>
    whole.replaceAll(word, (_, at: number) =>
      isLetter(whole[at - 1]) || isLetter(whole[at + word.length]) ? word : MASK,
    );
  return words.reduce(maskWord, text);
}

/** In a tag or a selector. */
function maskValues(text: string, words: string[]): string {
  return words.reduce((masked, word) => masked.replaceAll(`value="${word}"`, `value="${MASK}"`), text);
}

function formsOf(secret: string): string[] {
  const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
  const forms = [secret, secret.replace(/\s+/g, ' ').trim(), encodeURIComponent(secret), inForm];
  const quoted = [secret.replaceAll('"', '&quot;'), secret.replace(/[\\"]/g, '\\$&')];
  return [...forms, ...quoted, ...inBase64(secret)].filter(Boolean);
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
