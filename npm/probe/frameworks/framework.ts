import type { Link, WrittenTree } from './clue.js';

/** What the probe knows of one framework. */
export interface Framework {
  /** Runs before the page's own scripts. */
  watch?: () => void;
  /** The handlers that it holds for an event such as `click`. Nothing where the target is not its own. */
  handlers?: (target: EventTarget, event: string) => FrameworkHandlers | undefined;
  /** Gives a function that tells where an element is written. It may remember what it finds, and add to the trees, for one reading. */
  chains: (trees: WrittenTree[]) => (element: Element) => Link | undefined;
}

export interface FrameworkHandlers {
  own: unknown[];
  /** The target's listeners are only the framework's way to call its handlers. */
  coversListeners?: boolean;
}

/** Frameworks keep their notes on a node under a symbol of their own. */
export function underSymbol(target: EventTarget, name: string): Record<string, unknown> | undefined {
  const symbol = Object.getOwnPropertySymbols(target).find(({ description }) => description === name);
  return symbol && (Reflect.get(target, symbol) as Record<string, unknown> | undefined);
}
