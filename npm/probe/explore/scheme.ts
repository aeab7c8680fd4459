// Whether the page has a dark scheme, and is in it.
import { shownElements } from '../on-screen.js';
import { backgrounds } from '../paint.js';
import { digestOf, ownText } from '../tree.js';

/** Of 255, the mean of the three channels. */
const DARK_BELOW = 90;

let hasAsked = false;

export function watchSchemeQueries(): void {
  window.matchMedia = new Proxy(Reflect.get(window, 'matchMedia'), {
    apply(match, _, [query]: [string]) {
      hasAsked ||= String(query).includes('prefers-color-scheme');
      return match.call(window, query);
    },
  });
}

/** A script that asks only as the page loads does not notice a change. */
export function hasAskedForScheme(): boolean {
  return hasAsked;
}

/** Changes with any colour that text has or lies on. */
export function printOfColours(): string {
  const backgroundOf = backgrounds();
  const texts = [...shownElements()].filter((element) => ownText(element) || element.matches('input,select,textarea'));
  const pairs = texts.map((element) => `${getComputedStyle(element).color} ${backgroundOf(element)?.join()}`);
  return digestOf([...new Set(pairs)].sort().join());
}

/** The share of the text among these elements that lies on a dark background. */
export function darkShare(elements: Set<Element>): number {
  const backgroundOf = backgrounds();
  const texts = [...elements].filter((element) => element.isConnected && ownText(element) && element.checkVisibility());
  const colours = texts.map(backgroundOf).filter((colour) => colour !== undefined);
  return colours.filter(([red, green, blue]) => (red + green + blue) / 3 < DARK_BELOW).length / (colours.length || 1);
}
