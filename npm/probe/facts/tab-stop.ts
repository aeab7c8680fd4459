// One stop of the Tab order, as it is while it has the focus.
import type { Area, StopKind, TabStop } from '#wasm/tools';

import { NATIVE_CONTROLS, TEXT_FIELDS } from '../focus.js';
import { areaOf, boxOf, clippersOf, concealmentOf, hitBeside, intersection, outwards, screenBox } from '../geometry.js';
import { handleOf } from '../handles.js';
import { appendTo, contains } from '../tree.js';

export const WITH_PARTS =
  'iframe,frame,object,embed,audio,video,input:is([type^=date],[type=time],[type=month],[type=week])';
const EMBEDDED = 'iframe,frame,object,embed,audio,video';
const EDITABLE = `${TEXT_FIELDS}, [contenteditable]:not([contenteditable=false])`;
const FEW_ALIKE = 3;

export function describeStop(element: Element, previous: Element | undefined): TabStop {
  const concealment = concealmentOf(element);
  const pane = outwards(element).find(isPane);
  const parents = (inner: Element) => outwards(inner).slice(1, 3);
  const shared = previous && parents(element).find((outer) => parents(previous).includes(outer));
  const cover = concealment ? undefined : coverOf(element);
  return {
    element: handleOf(element),
    kind: kindOf(element),
    area: unscrolledArea(element),
    direction: getComputedStyle(shared ?? element).direction === 'rtl' ? -1 : 1,
    pane: pane && handleOf(pane),
    sharedParent: shared && handleOf(shared),
    unseen: concealment && {
      how: concealment.how,
      by: handleOf(concealment.by),
      hasStandIn: hasStandIn(element, concealment.by),
    },
    mark: !concealment && hasBrowserRing(element) ? { kind: 'browserRing' } : undefined,
    cover: cover && { element: handleOf(cover), backwards: false },
  };
}

/** Equal for elements that one piece of markup renders, as far as the page tells. */
export function markupOf(element: Element): string {
  const names = (each: Element) => each.getAttributeNames().join();
  const own = ['type', 'role', 'style', 'aria-current', 'aria-selected'].map((name) => element.getAttribute(name));
  const around = outwards(element).slice(0, 3);
  return JSON.stringify([own, around.map((each) => [each.localName, each.getAttribute('class'), names(each)])]);
}

/** One of each group stands for the rest. A few look-alikes were written one by one and may differ, so each is a group. */
export function byKind(elements: Element[], keyOf: (element: Element) => string): Element[][] {
  const kinds = new Map<string, Element[]>();
  for (const element of elements) appendTo(kinds, keyOf(element), element);
  return [...kinds.values()].flatMap((kind) => (kind.length > FEW_ALIKE ? [kind] : kind.map((element) => [element])));
}

/** Equal for stops whose focus looks the same, so that one picture serves them all. */
export function focusLookOf(element: Element, { unseen }: TabStop): string {
  const { outline, outlineOffset, boxShadow, border, background, color, textDecoration } = getComputedStyle(element);
  const backdrop = outwards(element).map((outer) => getComputedStyle(outer).backgroundColor);
  const styles = [outline, outlineOffset, boxShadow, border, background, color, textDecoration, backdrop];
  return JSON.stringify([markupOf(element), styles, unseen?.how, isTightlyClipped(element)]);
}

export function coverOf(element: Element): Element | undefined {
  const { left, top, width, height } = intersection(boxOf(element), screenBox());
  const isLayer = (outer: Element) =>
    /fixed|sticky/.test(getComputedStyle(outer).position) && !contains(outer, element);
  const shares = [0.1, 0.5, 0.9];
  let cover: Element | undefined;
  for (const [across, down] of shares.flatMap((one) => shares.map((other) => [one, other] as const))) {
    const hit = hitBeside(element, left + across * width, top + down * height);
    cover = hit && !contains(element, hit) ? outwards(hit).find(isLayer) : undefined;
    if (!cover) break;
  }
  return cover;
}

function unscrolledArea(element: Element): Area {
  const area = areaOf(boxOf(element));
  for (const pane of clippersOf(element)) [area.x, area.y] = [area.x + pane.scrollLeft, area.y + pane.scrollTop];
  return area;
}

function kindOf(element: Element): StopKind {
  if (element.matches(EMBEDDED)) return 'embedded';
  if (element.matches(EDITABLE)) return 'textField';
  if (element.matches(NATIVE_CONTROLS)) return 'control';
  if (!element.hasAttribute('tabindex')) return 'scroller';
  const isNamed = element.matches('[role], [aria-label], [aria-labelledby], [title]');
  const isEmpty = !element.hasChildNodes() && !element.shadowRoot && concealmentOf(element) !== undefined;
  return isEmpty && (!isNamed || element.ariaHidden === 'true') ? 'sentinel' : 'control';
}

function hasStandIn(element: Element, concealer: Element): boolean {
  if (!element.matches('input,select,textarea')) return false;
  const labels = [...((element as HTMLInputElement).labels ?? [])];
  return concealer === element || labels.some((label) => !concealmentOf(label));
}

function hasBrowserRing(element: Element): boolean {
  const { outlineStyle, outlineColor, outlineWidth } = getComputedStyle(element);
  const isOpaque = outlineColor.startsWith('rgb(');
  return outlineStyle === 'auto' && isOpaque && parseFloat(outlineWidth) > 0 && !isTightlyClipped(element);
}

/** A box that fits it on every side cuts off a ring that is drawn outside it. */
function isTightlyClipped(element: Element): boolean {
  const box = boxOf(element);
  return clippersOf(element).some((clipper) => {
    const { width, height } = clipper.getBoundingClientRect();
    return width - box.width < 4 && height - box.height < 4;
  });
}

function isPane(element: Element): boolean {
  const { position, overflow } = getComputedStyle(element);
  const overflows = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  return /fixed|sticky/.test(position) || (overflow !== 'visible' && overflows && !element.matches('html,body'));
}
