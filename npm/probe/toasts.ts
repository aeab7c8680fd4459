// A toast leaves by a timer, and waiting for a page to settle would wait it out.
import { boxOf, isSeen } from './geometry.js';
import { allElements, contains, ownText } from './tree.js';

export const LIVE = '[role=status],[role=alert],[role=log],output,[aria-live]:not([aria-live=off])';
const NO_TOAST =
  'dialog,header,nav,aside,footer,[role=dialog],[role=alertdialog],[role=menu],[role=listbox],[role=tooltip]';
const MOST_CONTROLS = 3;

/** The texts that were seen while a timer was set that could end them. */
const seen = new Set<string>();
let isWanted: ((text: string) => boolean) | undefined;

/** Live regions with text, and small boxes that float over the page. */
export function shownToasts(): Element[] {
  const found: Element[] = [];
  for (const element of allElements()) {
    const isLive = element.matches(LIVE);
    if (!isLive && (!element.checkVisibility() || getComputedStyle(element).position !== 'fixed')) continue;
    if (found.some((outer) => contains(outer, element)) || !isSeen(element) || !textOf(element)) continue;
    const { width, height, top, bottom } = boxOf(element);
    const isSmall = width * height < (innerWidth * innerHeight) / 4 && bottom > 0 && top < innerHeight;
    const isPlain = () =>
      !element.matches(NO_TOAST) &&
      !element.querySelector(`${NO_TOAST},input,select,textarea`) &&
      element.querySelectorAll('a,button').length <= MOST_CONTROLS;
    if (isLive || (isSmall && isPlain())) found.push(element);
  }
  return found;
}

export function noteToasts(): void {
  for (const toast of shownToasts()) seen.add(textOf(toast));
}

export function forgetToasts(): void {
  seen.clear();
}

/** The texts of those that have come and gone. */
export function passedToasts(): string[] {
  const shown = seen.size > 0 ? shownToasts().map(textOf) : [];
  return [...seen].filter((text) => !shown.includes(text));
}

/** From now on a toast stays: one with such a text, or else any that does not show yet. */
export function holdToasts(texts?: string[]): void {
  const known = texts ? [] : shownToasts().map(textOf);
  isWanted = (text) => (texts ? texts.length === 0 || texts.includes(text) : !known.includes(text));
}

export function releaseToasts(): void {
  isWanted = undefined;
}

export function heldToasts(): Element[] {
  return isWanted ? shownToasts().filter((toast) => isWanted?.(textOf(toast))) : [];
}

/** Without its numbers, which may count down. */
function textOf(toast: Element): string {
  const texts = [toast, ...allElements(toast)].filter((element) => element.checkVisibility()).map(ownText);
  return texts
    .join('')
    .replace(/[\s\d]+/g, '')
    .slice(0, 200);
}
