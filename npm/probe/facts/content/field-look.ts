// How a field is drawn. Libraries draw its box on a wrapper, on a sibling that lies over it, or with a pseudo-element.
import type { Colour, Look } from '#wasm/tools';

import { renderedParentOf } from '../../tree.js';
import { edgesOf, isClear, over } from '../../paint.js';
import { textsIn } from './words.js';
import { isSeen } from '../../geometry.js';

/** In CSS pixels: room for padding and a floating label, and not for a card around the field. */
const MOST_PADDING = 36;

export function lookOf(
  field: Element,
  wrappers: Element[],
  backgroundOf: (element: Element | undefined) => Colour | undefined,
): Look | undefined {
  if (field.matches(':disabled, [readonly], [aria-disabled=true]') || !isSeen(field)) return undefined;
  const own = field.getBoundingClientRect();
  const fits = (element: Element) => {
    const { top, bottom, left, right, height } = element.getBoundingClientRect();
    const covers = top <= own.top + 2 && bottom >= own.bottom - 2 && left <= own.left + 2 && right >= own.right - 2;
    return covers && height <= own.height + MOST_PADDING;
  };
  const boxes = wrappers.filter(fits);
  const [around, behind] = [
    backgroundOf(renderedParentOf(boxes.at(-1) ?? field)),
    backgroundOf(renderedParentOf(field)),
  ];
  if (!around || !behind || getComputedStyle(field).backgroundImage.includes('gradient')) return undefined;

  const fill = over(getComputedStyle(field).backgroundColor, behind);
  const siblings = boxes.flatMap((box) => [box.previousElementSibling ?? [], box.nextElementSibling ?? []].flat());
  const edges = [...boxes, ...siblings.filter(fits)].flatMap(drawnBy);
  const outer = wrappers.at(-1) ?? field;
  const pieces = textsIn(outer);
  return {
    around,
    fill,
    edges: [...new Set(edges)].map((edge) => over(edge, around)),
    hasSign: outer.querySelector('svg, img') !== null || [pieces.next(), pieces.next()].every(({ done }) => !done),
  };
}

function drawnBy(box: Element): string[] {
  const pseudos = ['::before', '::after'].map((pseudo) => getComputedStyle(box, pseudo));
  // One that is scaled to nothing waits for the focus.
  const shown = pseudos.filter(({ content, transform }) => content !== 'none' && !transform.startsWith('matrix(0,'));
  const fills = shown.map(({ backgroundColor }) => backgroundColor).filter((colour) => !isClear(colour));
  return [...[getComputedStyle(box), ...shown].flatMap(edgesOf), ...fills];
}
