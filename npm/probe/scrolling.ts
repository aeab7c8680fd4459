// Scrolls through a page as a reader does, for what loads or fades in only then.
import { finishAnimations, untilQuiet } from './activity.js';
import { override } from './override.js';
import { scrollsVertically } from './panes.js';
import { nextFrame, startTimer } from './timers.js';
import { allElements, parentOf } from './tree.js';
import { noteHiddenFromAxe } from './hidden-from-axe.js';
import { undisturbed } from './undisturbed.js';

/** Of a pane's height. An element that is revealed only once it is well inside the screen gets there at some stop. */
const STRIDE = 0.6;
const MOST_STOPS = 200;
/** Scroll handlers are often throttled to 100 ms. */
const REVEAL_MS = 120;
const LONGEST_REVEAL_MS = 1500;
const UNEXPOSED = '[aria-hidden=true],[inert]';

/** Those that an observer of the page watches, and that are not wholly on screen. */
const unseen = new Set<Element>();
const listening = new WeakSet<EventTarget>();

/** For each pane: where it was, and how far down it has been scrolled. */
const panes = new Map<Element, { start: number; reached: number }>();
/** Each element that was faded or hidden at first, with the clearest that it has been since. */
const faded = new Map<Element, number>();
/** Those of them that assistive technology could reach once they were revealed. */
const exposed = new WeakSet<Element>();

/** The elements from before the first scroll. */
let unscrolled: WeakSet<Element> | undefined;

export function watchScrolling(): void {
  const { prototype } = IntersectionObserver;
  const ours = new IntersectionObserver((entries) => {
    for (const { target, intersectionRatio } of entries) unseen[intersectionRatio === 1 ? 'delete' : 'add'](target);
  });
  prototype.observe = new Proxy(Reflect.get(prototype, 'observe'), {
    apply(observe, observer, [target]: [Element]) {
      for (const each of [observer, ours]) observe.call(each, target);
      unseen.add(target);
    },
  });
  EventTarget.prototype.addEventListener = new Proxy(Reflect.get(EventTarget.prototype, 'addEventListener'), {
    apply(listen, target: EventTarget | undefined, parameters: [string, unknown, boolean | EventListenerOptions]) {
      const [type, , options] = parameters;
      // React listens in the capturing phase for every kind of event, wanted or not.
      const captures = typeof options === 'object' ? options?.capture : options;
      if (type === 'scroll' && (!captures || (target ?? window) === window)) listening.add(target ?? window);
      Reflect.apply(listen, target ?? window, parameters);
    },
  });
}

export interface Scrolled {
  moved: boolean;
  tooLong: boolean;
}

/** Goes on to the end of each pane as it now is. What grows meanwhile is left for the next call. */
export async function scrollOn(): Promise<Scrolled> {
  const ways = undisturbed(waysDown);
  if (ways.length > 0) unscrolled ??= new WeakSet(undisturbed(allElements));
  let stops = 0;
  for (const { pane, end } of ways) {
    const state = panes.get(pane) ?? { start: pane.scrollTop, reached: -1 };
    panes.set(pane, state);
    if (pane !== document.scrollingElement) bringIntoView(pane);
    const stride = Math.max(STRIDE * pane.clientHeight, 50);
    while (state.reached < end) {
      if (++stops > MOST_STOPS) return { moved: true, tooLong: true };
      state.reached = Math.min(Math.max(state.reached, 0) + stride, end);
      pane.scrollTo({ top: state.reached, behavior: 'instant' });
      await watchReveals();
    }
  }
  return { moved: stops > 0, tooLong: false };
}

export function hasGrown(): boolean {
  return undisturbed(waysDown).length > 0;
}

export function scrollBack(): void {
  for (const [pane, { start }] of panes) pane.scrollTo({ top: start, behavior: 'instant' });
}

/** What fades out again as it leaves the screen is kept as it was when it was read. */
export function keepRevealed(): void {
  undisturbed(() => {
    finishAnimations();
    for (const element of allElements()) {
      if (!unscrolled?.has(element) || (faded.get(element) ?? 0) > 0) noteHiddenFromAxe(element);
    }
    unscrolled = undefined;
    for (const [element, opacity] of faded) {
      if (opacity <= clarityOf(element)) continue;
      for (const name of exposed.has(element) ? ['aria-hidden', 'inert'] : []) element.removeAttribute(name);
      // Visible and yet hidden from a screen reader is a state that the page was never in.
      if (exposed.has(element) && element.closest(UNEXPOSED)) continue;
      override(element, { opacity, visibility: 'visible', transform: 'none' });
    }
  });
}

function waysDown(): { pane: Element; end: number }[] {
  const [elements, page] = [allElements(), document.scrollingElement];
  const isPane = (each: Element) => each === page || (each !== document.documentElement && scrollsVertically(each));
  const ways = elements.filter(isPane).map((pane) => ({ pane, end: pane.scrollHeight - pane.clientHeight }));
  const open = ways.filter(({ pane, end }) => end > Math.max(panes.get(pane)?.reached ?? 0, 0) && reacts(pane));
  for (const element of open.length > 0 ? elements : []) {
    const clarity = faded.has(element) ? 1 : clarityOf(element);
    if (clarity < 1 && element.checkVisibility() && !isPinned(element)) faded.set(element, clarity);
  }
  return open;
}

function reacts(pane: Element): boolean {
  const targets = pane === document.scrollingElement ? [window, document] : [window, pane as HTMLElement];
  const isWatched = [...unseen].some((element) => element.checkVisibility());
  const isDriven = document.getAnimations().some(({ timeline }) => timeline && timeline !== document.timeline);
  return panes.has(pane) || isWatched || isDriven || targets.some((each) => listening.has(each) || each.onscroll);
}

function bringIntoView(pane: Element): void {
  const page = document.scrollingElement;
  if (!page) return;
  if (!panes.has(page)) panes.set(page, { start: page.scrollTop, reached: -1 });
  page.scrollBy({ top: pane.getBoundingClientRect().top, behavior: 'instant' });
}

async function watchReveals(): Promise<void> {
  // Observers are told after the frame.
  await new Promise((resolve) => nextFrame(() => startTimer(resolve)));
  const waiting = () => undisturbed(() => [...faded].filter(([each, clarity]) => clarity < 1 && isInView(each)));
  const inView = faded.size > 0 ? waiting() : [];
  if (inView.length === 0) return;
  await new Promise((resolve) => startTimer(resolve, REVEAL_MS));
  finishAnimations();
  // A script may fade an element in frame by frame.
  if (inView.some(([element, clarity]) => clarityOf(element) > clarity && clarityOf(element) < 1)) {
    await untilQuiet(LONGEST_REVEAL_MS);
  }
  for (const [element] of inView.filter(([element, clarity]) => clarityOf(element) > clarity)) {
    faded.set(element, clarityOf(element));
    if (undisturbed(() => !element.closest(UNEXPOSED))) exposed.add(element);
  }
}

function clarityOf(element: Element): number {
  const [{ opacity, visibility }, parent] = [getComputedStyle(element), parentOf(element)];
  const hidesItself = visibility === 'hidden' && !(parent && getComputedStyle(parent).visibility === 'hidden');
  return hidesItself ? 0 : Number(opacity);
}

/** Such as a bar or a button that shows once the page has left its top. */
function isPinned(element: Element): boolean {
  for (let each: Element | undefined = element; each && !scrollsVertically(each); each = parentOf(each)) {
    if (/fixed|sticky/.test(getComputedStyle(each).position)) return true;
  }
  return false;
}

function isInView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
