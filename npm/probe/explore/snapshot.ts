// What was on the screen at one moment, and what has come since.
import { NATIVE_CONTROLS } from '../focus.js';
import { shownElements } from '../on-screen.js';
import { digestOf, memoize, ownText, renderedParentOf } from '../tree.js';

const STATES = ['aria-expanded', 'aria-selected', 'aria-pressed', 'aria-checked', 'aria-invalid', 'aria-sort', 'open'];

export interface Snapshot {
  shown: Set<Element>;
  /** Those of them that showed text of their own. */
  withText: Set<Element>;
  /** The markup of each of them, with that of its ancestors; and the same with its text. */
  markups: Set<number>;
  contents: Set<string>;
}

export interface Addition {
  /** The outermost elements that are new, and not only drawn anew. */
  roots: Element[];
  showsContent: boolean;
  showsNewMarkup: boolean;
  /** Those that were on the screen, and are not. */
  gone: Element[];
}

/** Numbers keep the markup of a deep element short. */
const numbers = new Map<string, number>();

export function takeSnapshot(): Snapshot {
  const [shown, markupOf] = [shownElements(), markups()];
  const all = [...shown];
  return {
    shown,
    withText: new Set(all.filter(showsText)),
    markups: new Set(all.map(markupOf)),
    contents: new Set(all.map((each) => contentOf(each, markupOf))),
  };
}

export function additionSince(before: Snapshot, isLeftOut: (element: Element) => boolean): Addition {
  const [shown, markupOf] = [shownElements(), markups()];
  // A place may be kept free for an error.
  const isFilled = (element: Element) =>
    before.shown.has(element) && !before.withText.has(element) && showsText(element);
  const fresh = [...shown].filter(
    (element) => (!before.shown.has(element) || isFilled(element)) && !isLeftOut(element),
  );
  const added = new Set(
    fresh.filter((element) => isFilled(element) || !before.contents.has(contentOf(element, markupOf))),
  );
  // A panel may look like the one that it replaces, and differ only in what it holds.
  for (const element of [...added].filter(isContent)) {
    for (let outer = renderedParentOf(element); outer && wasClosed(outer, before); outer = renderedParentOf(outer))
      added.add(outer);
  }
  const isInAdded: (element: Element) => boolean = memoize((element) => {
    const parent = renderedParentOf(element);
    return parent !== undefined && (added.has(parent) || isInAdded(parent));
  });
  return {
    roots: [...shown].filter((element) => added.has(element) && !isInAdded(element)),
    showsContent: fresh.some(isContent),
    showsNewMarkup: fresh.some(
      (element) => isFilled(element) || (isContent(element) && !before.markups.has(markupOf(element))),
    ),
    gone: [...before.shown].filter((element) => !shown.has(element)),
  };
}

/** Equal for two moments at which these elements look the same, whatever the clocks say. */
export function printOf(elements: Element[]): string {
  const describe = (element: Element) => {
    const field = element.matches('input,textarea') ? (element as HTMLInputElement) : undefined;
    const states = STATES.map((name) => element.getAttribute(name)?.replace('false', ''));
    return [
      element.localName,
      ownText(element).replace(/\d+/g, ''),
      ...states,
      field?.checked,
      field?.value === '',
    ].join();
  };
  return digestOf(elements.map(describe).join('\n'));
}

export function isContent(element: Element): boolean {
  return ownText(element) !== '' || element.matches(`${NATIVE_CONTROLS},img,canvas,video,[tabindex],[role=dialog]`);
}

function showsText(element: Element): boolean {
  return ownText(element) !== '' && !element.matches('details:not([open]),body');
}

function wasClosed(element: Element, before: Snapshot): boolean {
  return !before.shown.has(element) && element.matches('[role=tabpanel],[role=dialog],[role=menu],dialog,[popover]');
}

function markups(): (element: Element) => number {
  const markupOf: (element: Element) => number = memoize((element) => {
    const parent = renderedParentOf(element);
    if (!parent || element.matches('body')) return 0;
    const names = element
      .getAttributeNames()
      .filter((name) => !/^(style|class|tabindex|inert|aria-hidden|data-.*)$/.test(name));
    const markup = [markupOf(parent), element.localName, element.getAttribute('class'), ...names.sort()].join();
    if (!numbers.has(markup)) numbers.set(markup, numbers.size + 1);
    return numbers.get(markup) as number;
  });
  return markupOf;
}

function contentOf(element: Element, markupOf: (element: Element) => number): string {
  return `${markupOf(element)} ${ownText(element).slice(0, 200)}`;
}
