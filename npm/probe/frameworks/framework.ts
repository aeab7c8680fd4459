import type { Link } from './clue.js';

/** What the probe knows of one framework. */
export interface Framework {
  /** Runs before the page's own scripts. */
  watch?: () => void;
  /** Gives a function that tells where an element is written. It may remember what it finds for one reading. */
  chains: () => (element: Element) => Link | undefined;
}
