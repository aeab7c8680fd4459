// What no framework has rendered came from the server. Node looks for it in the project's templates, as it was sent.
import type { ServedElement } from '#wasm/tools';

import { DEV_TOOLS, ownText } from '../tree.js';
import type { Link, WrittenTree } from './clue.js';
import type { Framework } from './framework.js';

/** A longer text is not compared. */
const MOST_LETTERS = 2000;
const DEEPEST = 200;
/** What lies in these is no markup of a template. */
const OPAQUE = 'svg,math,[ng-version],[data-v-app]';

/** Each attribute's value before its first change, and `null` for one that a script added. */
const firstValues = new WeakMap<Node, Map<string, string | null>>();
/** A script has removed a child of these, or changed their text. */
const rewritten = new WeakSet<Node>();
const observer = new MutationObserver(note);
let isWatching = false;

export const servedMarkup: Framework = { watch: watchMarkup, chains: servedChains };

function watchMarkup(): void {
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
  isWatching = true;
}

function note(records: MutationRecord[]): void {
  for (const { type, target, attributeName, oldValue, removedNodes } of records) {
    if (removedNodes.length > 0) rewritten.add(target);
    // The parser itself adds to a text that arrives in parts.
    if (type === 'characterData' && target.parentNode && document.readyState !== 'loading')
      rewritten.add(target.parentNode);
    if (!attributeName || attributeName === 'style' || firstValues.get(target)?.has(attributeName)) continue;
    firstValues.set(target, (firstValues.get(target) ?? new Map<string, string | null>()).set(attributeName, oldValue));
  }
}

function servedChains(trees: WrittenTree[]): (element: Element) => Link | undefined {
  let [tree, indexes]: [number, Map<Element, number>?] = [-1];
  return (element) => {
    if (!indexes) {
      note(observer.takeRecords());
      const elements: ServedElement[] = [{}];
      addFrom(document.documentElement, 0, 0, elements, (indexes = new Map<Element, number>()));
      tree = trees.push({ elements, path: location.pathname }) - 1;
    }
    const index = indexes.get(element);
    return index === undefined ? undefined : { clue: { name: element.localName, inTree: [tree, index] } };
  };
}

function addFrom(
  element: Element,
  parent: number,
  depth: number,
  elements: ServedElement[],
  indexes: Map<Element, number>,
) {
  const keys = Object.keys(element);
  if (keys.some((key) => /^(__reactFiber\$|__svelte_meta$)/.test(key)) || element.matches(DEV_TOOLS)) return;
  const values = new Map<string, string | null>([...element.attributes].map(({ name, value }) => [name, value]));
  for (const [name, value] of firstValues.get(element) ?? []) values.set(name, value);
  const [isRewritten, text] = [rewritten.has(element), ownText(element)];
  const index = elements.length;
  indexes.set(element, index);
  elements.push({
    tag: element.localName.toLowerCase(),
    parent,
    attributes: [...values].flatMap(([name, value]): [string, string][] =>
      value === null ? [] : [[name, value.toWellFormed()]],
    ),
    text: isRewritten || text.length > MOST_LETTERS ? undefined : text.toWellFormed(),
    isRewritten,
    mayHaveChanged: !isWatching,
  });
  if (depth < DEEPEST && !element.matches(OPAQUE))
    for (const child of element.children) addFrom(child, index, depth + 1, elements, indexes);
}
