import type { Area, Concealment } from '#wasm/tools';

import { contains, renderedParentOf } from './tree.js';

/** Its own box, or that of its children where it has none, as a link around a floated image has not. */
export function boxOf(element: Element): DOMRect {
  const own = element.getBoundingClientRect();
  if (hasSize(own) || getComputedStyle(element).overflow !== 'visible') return own;
  return union([...element.children].map(boxOf).filter(hasSize)) ?? own;
}

export function hasSize({ width, height }: DOMRect): boolean {
  return width > 1 && height > 1;
}

/** It is drawn: not hidden, not transparent, and not shrunk to a point for screen readers alone. */
export function isSeen(element: Element): boolean {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && hasSize(boxOf(element));
}

export function union(boxes: DOMRect[]): DOMRect | undefined {
  if (boxes.length === 0) return undefined;
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
  const [right, bottom] = [Math.max(...boxes.map((box) => box.right)), Math.max(...boxes.map((box) => box.bottom))];
  return new DOMRect(left, top, right - left, bottom - top);
}

export function intersection(one: DOMRect, other: DOMRect): DOMRect {
  const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  const [right, bottom] = [Math.min(one.right, other.right), Math.min(one.bottom, other.bottom)];
  return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
}

export function screenBox(): DOMRect {
  return new DOMRect(0, 0, innerWidth, innerHeight);
}

/** The topmost element at a point of the screen, as seen from the document or the shadow root of this one. */
export function hitBeside(element: Element, x: number, y: number): Element | undefined {
  return (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y) ?? undefined;
}

/** Whether something else lies over the middle of its part on the screen. */
export function isCovered(element: Element): boolean {
  const { left, top, width, height } = intersection(boxOf(element), screenBox());
  return !contains(element, hitBeside(element, left + width / 2, top + height / 2));
}

export function areaOf({ left, top, width, height }: DOMRect): Area {
  const [x, y] = [Math.round(left + scrollX), Math.round(top + scrollY)];
  return { x, y, width: Math.round(width), height: Math.round(height) };
}

/** The element, then those that it is drawn in. */
export function outwards(element: Element): Element[] {
  const all = [];
  for (let outer: Element | undefined = element; outer; outer = renderedParentOf(outer)) all.push(outer);
  return all;
}

/** The boxes whose `overflow` applies to it. One that is positioned escapes those that do not contain it. */
export function clippersOf(element: Element): Element[] {
  let { position } = getComputedStyle(element);
  return outwards(element).filter((outer) => {
    if (outer === element || outer.matches('html,body')) return false;
    const style = getComputedStyle(outer);
    const isTransformed = style.transform !== 'none' || style.translate !== 'none';
    if (!isTransformed && (position === 'fixed' || (position === 'absolute' && style.position === 'static'))) {
      return false;
    }
    ({ position } = style);
    return style.overflow !== 'visible' && !/^(inline|contents)$/.test(style.display);
  });
}

/** What keeps it from being seen as the page is scrolled now, and the outermost element that is so. */
export function concealmentOf(element: Element): { how: Concealment; by: Element } | undefined {
  const [box, around] = [boxOf(element), outwards(element).filter((outer) => !outer.matches('html,body'))];
  const lastOutside = (area: DOMRect, limit = around.length) =>
    around.slice(0, limit).findLast((outer) => hasSize(boxOf(outer)) && !hasSize(intersection(boxOf(outer), area)));

  const clear = around.findLast((outer) => getComputedStyle(outer).opacity === '0');
  if (clear) return { how: 'transparent', by: clear };
  for (const clipper of clippersOf(element).reverse()) {
    const area = clipper.getBoundingClientRect();
    if (hasSize(intersection(box, area)) || !(hasSize(box) || !hasSize(area))) continue;
    return { how: 'clipped', by: hasSize(area) ? (lastOutside(area, around.indexOf(clipper)) ?? element) : clipper };
  }
  const cut = around.findLast(isCutAway) ?? (hasSize(box) ? undefined : element);
  if (cut) return { how: 'clipped', by: cut };
  if (hasSize(intersection(box, screenBox()))) return undefined;
  return { how: 'offScreen', by: lastOutside(screenBox()) ?? element };
}

/** The usual ways to keep something for screen readers alone. */
export function isCutAway(element: Element): boolean {
  const style = getComputedStyle(element);
  const isClipped = /^rect\(([01]px,? ?){4}\)$/.test(style.getPropertyValue('clip'));
  return (isClipped && /absolute|fixed/.test(style.position)) || /^inset\((50|100)%/.test(style.clipPath);
}

/** It is a part of a chart or a map, or a box around one. An icon is too small to count. */
export function isInGraphic(element: Element): boolean {
  const sizeOf = (each: Element) => each.getBoundingClientRect().width * each.getBoundingClientRect().height;
  const graphic = element.matches('svg,canvas') ? element : element.querySelector('svg,canvas');
  return element.matches('svg *') || (graphic !== null && sizeOf(graphic) > Math.max(120 * 120, sizeOf(element) / 2));
}
