// What an element is in its document, and to its users.
import type { PageElement } from '#wasm/tools';

import { axe, withAxeTree } from './axe.js';
import { isMark, unmarked } from './named-elements.js';
import { currentScope, isInScope } from './scope.js';
import { cut, isIgnored, isWithin, memoize, oneLine, parentOf } from './tree.js';

/** The parts of axe that its types leave out. */
export interface Commons {
  aria: { getRole(element: Element): string | null };
  dom: Record<
    'isVisibleOnScreen' | 'isVisibleToScreenReaders' | 'isInTabOrder' | 'isInert',
    (node: unknown) => boolean
  >;
  text: { accessibleText(element: Element): string };
}

export interface Utils {
  getNodeFromTree(element: Element): unknown;
  getSelector: (element: Element) => string | string[];
}

type Perceived = Pick<PageElement, 'role' | 'name' | 'visible' | 'exposed' | 'focusable'>;
export type Description = Omit<PageElement, 'parent' | 'position' | 'chain'>;

const UNPERCEIVED: Perceived = { role: '', name: '', visible: false, exposed: false, focusable: false };

const NAMED_WITHOUT_ROLE = 'input,iframe,frame,object,svg,summary,video,audio,area,[tabindex]';
const ROWS = 'li,tr,option,[role=row],[role=listitem],[role=option]';

export function describer(ignore: string[]): (element: Element) => Description {
  const kindOf = (element: Element) => `${element.localName} ${element.getAttribute('class')}`;
  const kindsIn = memoize((parent: ParentNode) => {
    const counts = new Map<string, number>();
    for (const child of parent.children) counts.set(kindOf(child), (counts.get(kindOf(child)) ?? 0) + 1);
    return counts;
  });
  const hasTwin = (element: Element) =>
    element.classList.length > 0 && (kindsIn(element.parentNode ?? document).get(kindOf(element)) ?? 0) > 1;
  const isRepeated: (element: Element) => boolean = memoize((element) => {
    const parent = parentOf(element);
    return element.matches(ROWS) || (parent !== undefined && (hasTwin(parent) || isRepeated(parent)));
  });

  return (element) => {
    const attributes = attributesOf(element);
    const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${value.replaceAll('"', '&quot;')}"`);
    return {
      tag: element.localName.toLowerCase(),
      attributes,
      html: cut(`<${element.localName}${written.join('')}>`, 300),
      text: element.matches('html,body') ? '' : oneLine(element.textContent, 80),
      repeated: isRepeated(element),
      ignored: isIgnored(element, ignore),
      ...(!isInScope(element) && element !== currentScope()?.opener && { unchecked: true }),
      disabled:
        element.matches(':disabled') ||
        isWithin(element, '[aria-disabled=true]') ||
        getComputedStyle(element).pointerEvents === 'none',
      ...UNPERCEIVED,
    };
  };
}

/** These take a fifth as long as an audit, and only the verdict on a fix reads them. */
export function perceiveAll(elements: Element[]): Perceived[] {
  return withAxeTree(() => elements.map(perceived));
}

/** The selectors of the shadow hosts around each element, then its own. */
export function selectorsOf(elements: Element[]): string[][] {
  const { getSelector } = axe().utils as unknown as Utils;
  return withAxeTree(() => elements.map((element) => [getSelector(element)].flat().map(unmarked)));
}

function attributesOf(element: Element): Record<string, string> {
  // React copies what is typed into the `value` attribute.
  const isKept = ({ name }: Attr) =>
    !name.startsWith('data-astro-source-') && !(name === 'value' && element.matches('[type=password]'));
  const kept = [...element.attributes].filter((attribute) => isKept(attribute) && !isMark(attribute));
  return Object.fromEntries(kept.map(({ name, value }) => [name, cut(unmarked(value), 200)]));
}

/** Needs `withAxeTree`. */
export function perceived(element: Element): Perceived {
  const { dom } = axe().commons as unknown as Commons;
  const node = (axe().utils as unknown as Utils).getNodeFromTree(element);
  // A child of a shadow host that no slot takes is not rendered, and not in axe's tree.
  if (!node) return UNPERCEIVED;
  const reachable = !dom.isInert(node);
  return {
    ...roleAndName(element),
    visible: dom.isVisibleOnScreen(node) && takesRoom(element),
    exposed: reachable && dom.isVisibleToScreenReaders(node),
    focusable: reachable && dom.isInTabOrder(node) && element.checkVisibility({ visibilityProperty: true }),
  };
}

/** Needs `withAxeTree`. */
export function roleAndName(element: Element): { role: string; name: string } {
  const { aria, text } = axe().commons as unknown as Commons;
  if (!(axe().utils as unknown as Utils).getNodeFromTree(element)) return { role: '', name: '' };
  const role = aria.getRole(element) ?? '';
  return { role, name: role || element.matches(NAMED_WITHOUT_ROLE) ? oneLine(text.accessibleText(element), 200) : '' };
}

function takesRoom(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  if (width > 1 && height > 1) return true;
  // These have no box of their own, and an element's children may reach out of its box.
  if (element.matches('html,area,option,optgroup')) return true;
  return getComputedStyle(element).overflow === 'visible' && [...element.children].some(takesRoom);
}
