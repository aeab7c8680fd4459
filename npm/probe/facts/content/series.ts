// The same part of each row of a list or a table, where its colour varies.
import type { ColouredItem, Series } from '#wasm/tools';

import { handleOf } from '../../handles.js';
import { memoize, within } from '../../tree.js';
import { isClear, over } from '../../paint.js';
import { groupBy } from './shown.js';
import { firstHolder, hasOwnText, startOf } from './words.js';
import { isSeen } from '../../geometry.js';

/** In CSS pixels. A larger shape is a swatch or a picture. */
const LARGEST_DOT = 24;

export function seriesOf(elements: Element[]): Series[] {
  const [rowOf, placeOf] = [within(isRow), places()];
  const parts = elements.flatMap((element) => {
    const row = rowOf(element);
    const isDot = row !== undefined && !hasOwnText(element) && isDotShaped(element);
    if (!row || !(isDot || hasOwnText(element))) return [];
    const { color, backgroundColor } = getComputedStyle(element);
    return { element, row, isDot, paint: isDot ? backgroundColor : color };
  });
  const columns = groupBy(parts, ({ element, row, isDot }) => `${isDot} ${placeOf(element, row)}`);
  const varied = [...columns.values()].filter((column) => new Set(column.map(({ paint }) => paint)).size > 1);
  return varied.map((column) => ({
    isDots: column.every(({ isDot }) => isDot),
    marks: column.map(({ element, row, paint }) => markOf(element, row, paint)),
  }));
}

/** An item, or one of several siblings of the same look, with text in it. */
function isRow(element: Element): boolean {
  const kind = element.getAttribute('class');
  const isTwin = (other: Element | null) =>
    other?.localName === element.localName && other.getAttribute('class') === kind;
  if (element.matches('td, th, [role=cell], [role=gridcell]')) return false;
  const isRepeated = Boolean(kind) && [element.previousElementSibling, element.nextElementSibling].some(isTwin);
  return (isRepeated || element.matches('li, tr, [role=listitem], [role=row]')) && firstHolder(element) !== undefined;
}

/** Gives the same text for elements that have the same place in the rows of one parent. */
function places(): (element: Element, row: Element) => string {
  const indexesIn = memoize((parent: ParentNode) => new Map([...parent.children].map((child, at) => [child, at])));
  let lists = 0;
  const numberOf = memoize<ParentNode, number>(() => lists++);
  const placeOf = (element: Element, row: Element): string => {
    const parent = element.parentNode ?? document;
    if (element === row || !element.parentElement) return String(numberOf(parent));
    return `${placeOf(element.parentElement, row)} ${element.localName}${indexesIn(parent).get(element)}`;
  };
  return placeOf;
}

/** One with a `title` tells its meaning to whoever points at it. */
function isDotShaped(element: Element): boolean {
  if (element.childElementCount > 0 || !element.matches('span, div, i') || element.matches('[title]')) return false;
  const { width, height } = element.getBoundingClientRect();
  if (width > LARGEST_DOT || Math.abs(width - height) > 1 || !isSeen(element)) return false;
  const { backgroundColor, backgroundImage, maskImage } = getComputedStyle(element);
  const hasSign =
    backgroundImage !== 'none' || maskImage !== 'none' || /"[^"]/.test(getComputedStyle(element, '::before').content);
  return !isClear(backgroundColor) && !hasSign && !element.closest('button, label, [role=switch], [role=radio]');
}

function markOf(element: Element, row: Element, paint: string): ColouredItem {
  let holder = element;
  while (holder !== row && holder.parentElement && !firstHolder(holder)) holder = holder.parentElement;
  const cell = element.closest('td, [role=cell], [role=gridcell]');
  return {
    element: handleOf(element),
    colour: over(paint),
    text: startOf(holder, 80),
    isAloneInCell: cell !== null && !firstHolder(cell) && !cell.querySelector('svg, img'),
    isFilled: !isClear(getComputedStyle(element).backgroundColor),
  };
}
