// Tells whether a copy that the gatherers have operated can stand for a new load of the page.
import { beginStep } from '../activity.js';
import { focusedElement, giveFocus } from '../focus.js';
import { shownElements } from '../on-screen.js';
import { allElements } from '../tree.js';
import { filledFields } from './forms.js';
import { printOf } from './snapshot.js';
import { storedSettings } from './way-back.js';

let loaded: { print: string; focused?: Element; offsets: Map<Element, [number, number]> } | undefined;

export function noteAsLoaded(): void {
  loaded = { print: printOfPage(), focused: focusedElement(), offsets: scrollOffsets() };
}

/** Puts the focus and each pane back. */
export function restoreAsLoaded(): void {
  (focusedElement() as HTMLElement | undefined)?.blur();
  giveFocus(loaded?.focused);
  for (const pane of new Set([...scrollOffsets().keys(), ...(loaded?.offsets.keys() ?? [])])) {
    const [left, top] = loaded?.offsets.get(pane) ?? [0, 0];
    pane.scrollTo({ left, top, behavior: 'instant' });
  }
  beginStep();
}

/** A field that has had the focus shows its error as it is emptied, and the click that submits it would then add nothing. */
export function isAsLoaded(): boolean {
  return loaded?.print === printOfPage() && filledFields().length === 0;
}

function printOfPage(): string {
  return [location.href, storedSettings(), JSON.stringify(sessionStorage), printOf([...shownElements()])].join();
}

function scrollOffsets(): Map<Element, [number, number]> {
  const scrolled = allElements().filter(({ scrollLeft, scrollTop }) => scrollLeft !== 0 || scrollTop !== 0);
  return new Map(scrolled.map((pane) => [pane, [pane.scrollLeft, pane.scrollTop]]));
}
