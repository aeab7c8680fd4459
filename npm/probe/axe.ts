import type Axe from 'axe-core';

import { addTwinRules } from './internals.js';
import { startTimer } from './timers.js';

/** Put around the probe by `script.ts`. */
declare const loadAxe: (setTimeout: (callback: () => void, delay?: number) => unknown) => typeof Axe;

let loaded: typeof Axe | undefined;

/** Loaded on first use. Its pauses between rules become promises, which run in a frame without scripts too. */
export function axe(): typeof Axe {
  if (!loaded) {
    loaded = loadAxe((callback, delay) => (delay ? startTimer(callback, delay) : Promise.resolve().then(callback)));
    addTwinRules(loaded);
  }
  return loaded;
}

/** axe's helpers read its own copy of the document's tree, which takes a while to build. */
export function withAxeTree<T>(read: () => T): T {
  axe().setup(document);
  try {
    return read();
  } finally {
    axe().teardown();
  }
}
