// What a sighted person can get to see without opening anything.
import { isRendered, isTabbable } from './focus.js';
import { hasSize } from './geometry.js';
import { currentScope, isInScope } from './scope.js';
import { allElements, memoize, renderedParentOf, within } from './tree.js';

/**
 * The elements that are drawn and in nothing closed, with all that lie around them. A graphic counts as one. With `roots`,
 * only what is drawn in those is measured, which on a large page is many times quicker.
 */
export function shownElements(roots?: Element[]): Set<Element> {
  const [shown, isClosed] = [new Set<Element>(), closedParts()];
  const isRoot = new Set(roots);
  for (const element of roots ? allElements().filter(within((each) => isRoot.has(each))) : allElements()) {
    if (element.matches('svg *') || !element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
      continue;
    if (!hasSize(element.getBoundingClientRect()) || isClosed(element)) continue;
    for (let outer: Element | undefined = element; outer && !shown.has(outer); outer = renderedParentOf(outer))
      shown.add(outer);
  }
  return shown;
}

export function shownInScope(): Element[] {
  return [...shownElements(currentScope()?.roots)].filter(isInScope);
}

/** Gives a function that tells whether an element is part of the state, as a title and text for screen readers are. */
export function presence(): (element: Element) => boolean {
  const isClosed = closedParts();
  return (element) => {
    const drawn = element.closest('select,svg,map,video,audio,picture') ?? element;
    if (drawn.matches('head *') || (isTabbable(drawn) && !isClosed(renderedParentOf(drawn) ?? drawn))) return true;
    return isRendered(drawn) && drawn.checkVisibility({ opacityProperty: true }) && !isClosed(drawn);
  };
}

/** Gives a function that tells whether an element has slid off the screen, or lies in a box that has shrunk to nothing. */
export function closedParts(): (element: Element) => boolean {
  const hidesContent = memoize((element: Element) => {
    const { overflow, display } = getComputedStyle(element);
    const clips = overflow !== 'visible' && !/^(inline|contents)$/.test(display) && !element.matches('html,body');
    return clips && !hasSize(element.getBoundingClientRect());
  });
  const isClosed: (element: Element) => boolean = memoize((element) => {
    const [{ position, transform, translate }, parent] = [getComputedStyle(element), renderedParentOf(element)];
    const isMoved = `${transform} ${translate}` !== 'none none';
    if (position === 'fixed' || position === 'absolute' || isMoved) {
      const box = element.getBoundingClientRect();
      const isBeside = box.right <= 0 || (box.left >= innerWidth && (isMoved || position === 'fixed'));
      const isAboveOrBelow = position === 'fixed' && (box.bottom <= 0 || box.top >= innerHeight);
      if (hasSize(box) && (isBeside || isAboveOrBelow)) return true;
    }
    return position !== 'fixed' && parent !== undefined && (hidesContent(parent) || isClosed(parent));
  });
  return isClosed;
}
