// Where each element is written, as far as the page can tell.
import type { Clue, Link, WrittenTree } from './frameworks/clue.js';
import { FRAMEWORKS } from './frameworks/index.js';
import { memoize } from './tree.js';

export interface Traces {
  clues: Clue[];
  trees: WrittenTree[];
}

/** A chain is the indexes of an element's own clue, and of each caller's. */
export function indexChains(elements: Element[]) {
  const trees: WrittenTree[] = [];
  const frameworks = FRAMEWORKS.map(({ chains }) => chains(trees));
  const [clues, chains] = [new Table<Clue>(), new Table<number[]>()];
  const indexesOf: (link: Link) => number[] = memoize(({ clue, caller }) => [
    ...(clue ? [clues.add(clue)] : []),
    ...(caller ? indexesOf(caller) : []),
  ]);
  const chainOf = new Map<Element, number>();
  for (const element of elements) {
    const link = frameworks.reduce<Link | undefined>((found, chain) => found ?? chain(element), undefined);
    if (link) chainOf.set(element, chains.add(indexesOf(link)));
  }
  return { chainOf, chains: chains.values, traces: { clues: clues.values, trees } satisfies Traces };
}

class Table<T> {
  values: T[] = [];
  #indexes = new Map<string, number>();

  add(value: T): number {
    const key = JSON.stringify(value);
    if (!this.#indexes.has(key)) this.#indexes.set(key, this.values.push(value) - 1);
    return this.#indexes.get(key) as number;
  }
}
