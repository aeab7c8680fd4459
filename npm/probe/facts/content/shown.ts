// The part of a page that the rules for names and structure read.
import { isRendered } from '../../focus.js';
import { findModals, layerOf, showLayer } from '../../modal.js';
import { isInScope } from '../../scope.js';
import { allElements, contains, within } from '../../tree.js';

export interface Reach {
  ignore: string[];
  /** The page behind an open modal is read too. */
  behindModals: boolean;
}

export interface Shown {
  /** What is rendered and not ignored, in document order. */
  elements: Element[];
  /** Those of them that a screen reader gets. */
  exposed: Element[];
}

/** Reads each layer of the page, and joins the lists that they give. */
export function readShown<Lists extends Record<keyof Lists, unknown[]>>(
  { ignore, behindModals }: Reach,
  read: (shown: Shown) => Lists,
): Lists {
  const hasModal = behindModals && findModals() !== 'none';
  const inDialog = (element: Element) => !hasModal || layerOf(element) === 'dialog';
  const lists = read(shownOf(allElements().filter(inDialog), ignore));
  if (!hasModal) return lists;
  showLayer('behind');
  try {
    const rest = allElements().filter((element) => !inDialog(element));
    const behind = read(shownOf(rest, ignore));
    for (const key in lists) Object.assign(lists, { [key]: [...lists[key], ...behind[key]] });
    return lists;
  } finally {
    showLayer('dialog');
  }
}

function shownOf(all: Element[], ignore: string[]): Shown {
  const isIgnored = within((element) => ignore.some((selector) => element.matches(selector)));
  const isUnexposed = within('[aria-hidden=true],[inert]');
  const modal = all.findLast((element) => element.matches('dialog:modal'));
  const elements = all.filter(
    (each) => isRendered(each) && !isIgnored(each) && isInScope(each) && (!modal || contains(modal, each)),
  );
  return { elements, exposed: elements.filter((element) => !isUnexposed(element)) };
}

/** The elements that an attribute such as `aria-describedby` names. */
export function referents(element: Element, attribute: string): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  return (element.getAttribute(attribute)?.split(/\s+/) ?? []).flatMap((id) => root.getElementById(id) ?? []);
}

export function isDescribed(element: Element): boolean {
  const described = ['aria-describedby', 'aria-errormessage', 'aria-details'].flatMap((it) => referents(element, it));
  return described.length > 0 || element.hasAttribute('aria-description');
}

export function groupBy<T, Key>(items: T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
