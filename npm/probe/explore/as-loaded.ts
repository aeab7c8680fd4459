// Tells whether a copy that the gatherers have operated can stand for a new load of the page.
import { beginStep } from '../activity.js';
import { focusedElement } from '../focus.js';
import { shownElements } from '../on-screen.js';
import { allElements, digestOf } from '../tree.js';
import { filledFields } from './forms.js';
import { printOf } from './snapshot.js';
import { storedSettings } from './way-back.js';

interface Loaded {
  print: string;
  focused?: HTMLElement;
  focusVisible: boolean;
  offsets: Map<Element, [number, number]>;
}

let loaded: Loaded | undefined;

/**
 * Whether it can be told later. A field that has had the focus shows its error as it is emptied, and the click that
 * submits it would then add nothing.
 */
export function noteAsLoaded(): boolean {
  if (filledFields().length > 0) return false;
  const focused = focusedElement() as HTMLElement | undefined;
  const focusVisible = focused?.matches(':focus-visible') ?? false;
  loaded = { print: printOfPage(), focused, focusVisible, offsets: scrollOffsets() };
  return true;
}

/** Puts the focus and each pane back. */
export function restoreAsLoaded(): void {
  (focusedElement() as HTMLElement | undefined)?.blur();
  loaded?.focused?.focus({ focusVisible: loaded.focusVisible } as FocusOptions);
  for (const pane of new Set([...scrollOffsets().keys(), ...(loaded?.offsets.keys() ?? [])])) {
    const [left, top] = loaded?.offsets.get(pane) ?? [0, 0];
    pane.scrollTo({ left, top, behavior: 'instant' });
  }
  beginStep();
}

export function isAsLoaded(): boolean {
  return loaded?.print === printOfPage() && filledFields().length === 0;
}

function printOfPage(): string {
  const shown = [...shownElements()];
  const attributes = digestOf(shown.map(attributesOf).join('\n'));
  return [location.href, storedSettings(), JSON.stringify(sessionStorage), printOf(shown), attributes].join();
}

/** A script that takes back a class or a style leaves an empty attribute. */
function attributesOf(element: Element): string {
  const texts = [...element.attributes].map(({ name, value }) => `${name}=${value}`);
  return texts
    .filter((text) => text !== 'class=' && text !== 'style=')
    .sort()
    .join();
}

function scrollOffsets(): Map<Element, [number, number]> {
  const scrolled = allElements().filter(({ scrollLeft, scrollTop }) => scrollLeft !== 0 || scrollTop !== 0);
  return new Map(scrolled.map((pane) => [pane, [pane.scrollLeft, pane.scrollTop]]));
}
