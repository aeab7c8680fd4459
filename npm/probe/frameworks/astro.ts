import type { Link } from './clue.js';
import type { Framework } from './framework.js';

const [FILE, PLACE] = ['data-astro-source-file', 'data-astro-source-loc'];

/** Astro's dev toolbar takes both attributes off the elements as it starts. */
const removed = new WeakMap<Node, Record<string, string | null>>();

export const astro: Framework = { watch: watchAstro, chains: () => astroChain };

function watchAstro(): void {
  new MutationObserver((records) => {
    for (const { target, attributeName, oldValue } of records) {
      removed.set(target, { ...removed.get(target), [attributeName ?? '']: oldValue });
    }
  }).observe(document, { subtree: true, attributeFilter: [FILE, PLACE], attributeOldValue: true });
}

function astroChain(element: Element): Link | undefined {
  const [file, place] = [FILE, PLACE].map((name) => element.getAttribute(name) ?? removed.get(element)?.[name]);
  const [line, column] = place?.split(':').map(Number) ?? [];
  return file ? { clue: { name: element.localName, file, line, column, inside: true } } : undefined;
}
