// axe takes all that lies outside a box with `overflow: hidden` for unseen, even where a pane inside the box scrolls to it.
import type { Undo } from './builtins.js';
import { override } from './override.js';
import { allElements, parentOf } from './tree.js';
import { noteHiddenFromAxe } from './hidden-from-axe.js';

const styleOf = window.getComputedStyle.bind(window);

export function scrollsVertically(element: Element): boolean {
  return element.scrollHeight > element.clientHeight + 1 && /auto|scroll/.test(styleOf(element).overflowY);
}

function scrolls(element: Element): boolean {
  const isWider = element.scrollWidth > element.clientWidth + 1;
  return scrollsVertically(element) || (isWider && /auto|scroll/.test(styleOf(element).overflowX));
}

/** The browser neither lays out nor paints what has `content-visibility: auto` until it is near the screen. */
export function renderSkipped(): void {
  for (const element of allElements()) {
    if (styleOf(element).contentVisibility !== 'auto') continue;
    if (!element.firstElementChild?.checkVisibility({ contentVisibilityAuto: true })) noteHiddenFromAxe(element);
    override(element, { contentVisibility: 'visible' });
  }
}

/** Until it is undone, axe is told that the boxes around scrolling panes clip nothing, and which elements they do clip. */
export function showPanes(): Undo {
  const boxes = new Set<Element>();
  for (const pane of allElements().filter(scrolls)) {
    for (let outer = parentOf(pane); outer; outer = parentOf(outer)) {
      if (styleOf(outer).overflow === 'hidden') boxes.add(outer);
    }
  }
  if (boxes.size === 0) return () => {};

  const original = Object.getOwnPropertyDescriptor(window, 'getComputedStyle')?.value as unknown;
  window.getComputedStyle = (element, pseudo) => {
    const style = styleOf(element, pseudo);
    const read = style.getPropertyValue.bind(style);
    if (pseudo) return style;
    style.getPropertyValue = (property) => {
      if (property === 'overflow' && boxes.has(element)) return 'visible';
      return property === 'clip-path' && isClipped(element, boxes) ? 'inset(50%)' : read(property);
    };
    return style;
  };
  return () => Reflect.set(window, 'getComputedStyle', original);
}

/** Only the scrolling of a pane brings it into a box that clips. */
export function isLowInPane(element: Element): boolean {
  const area = element.getBoundingClientRect();
  let isInPane = false;
  for (let outer = parentOf(element); outer; outer = parentOf(outer)) {
    if (isInPane && styleOf(outer).overflow === 'hidden' && !overlap(area, outer.getBoundingClientRect())) return true;
    isInPane ||= scrolls(outer);
  }
  return false;
}

function isClipped(element: Element, boxes: Set<Element>): boolean {
  let area = element.getBoundingClientRect();
  let { position } = styleOf(element);
  // Its children may lie elsewhere, and are judged by themselves.
  if (area.width === 0 || area.height === 0) return false;
  for (let outer = parentOf(element); outer && position !== 'fixed'; outer = parentOf(outer)) {
    if (position === 'absolute' && styleOf(outer).position === 'static') continue;
    ({ position } = styleOf(outer));
    if (boxes.has(outer) && !overlap(area, outer.getBoundingClientRect())) return true;
    // What a pane holds can be brought to wherever the pane is.
    if (scrolls(outer)) area = outer.getBoundingClientRect();
  }
  return false;
}

function overlap(one: DOMRect, box: DOMRect): boolean {
  const meets = one.left < box.right && one.right > box.left && one.top < box.bottom && one.bottom > box.top;
  return meets && box.width >= 2 && box.height >= 2;
}
