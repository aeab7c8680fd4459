// The states on the way to the one that the page shows, and how to get back to each.
import { beginStep } from '../activity.js';
import { closeButtonOf } from '../facts/opening/close-button.js';
import { modalOnTop } from '../facts/opening/find-modal.js';
import { hasStayedSwitched } from '../facts/opening/toggle.js';
import { focusedElement, submits } from '../focus.js';
import { shownElements, shownInScope } from '../on-screen.js';
import { currentScope, isInScope, type Scope, setScope } from '../scope.js';
import { shownToasts } from '../toasts.js';
import { allElements, contains, isIgnored } from '../tree.js';
import { type Point, pointOn } from './point.js';
import { printOf } from './snapshot.js';

interface Level {
  /** Absent for the whole page. */
  scope?: Scope;
  /** The tab or the choice that its opener took over from. */
  former?: Element;
  route?: string;
  /** What the app had stored, once the state was reached. */
  stored?: string;
}

const levels: Level[] = [{}];

export function enter(scope: Scope | undefined, former?: Element): void {
  levels.push({ scope, former, route: currentRoute(), stored: storedSettings() });
  setScope(scope);
}

export function leave(): void {
  returnTo(levels.length - 2);
}

/** Goes on from the state that this many moves led to. */
export function returnTo(depth: number): void {
  levels.length = depth + 1;
  setScope(levels[depth]?.scope);
}

/** Of what the state adds, and of its opener. */
export function printOfState(depth: number): string {
  if (levels[0]?.route === undefined) levels[0] = { route: currentRoute(), stored: storedSettings() };
  const { roots, opener } = levels[depth]?.scope ?? {};
  const shown = shownElements(roots?.concat(opener ?? []));
  return within(depth, () => printOf([...shown].filter((each) => isInScope(each) || each === opener)));
}

/** Goes on from that state, if it has this print. With `mayDiffer` it only has to be there. */
export function returnIfShown(depth: number, print: string, mayDiffer: boolean): boolean {
  const isShown = printOfState(depth) === print || (mayDiffer && showsState(depth));
  if (isShown) returnTo(depth);
  return isShown;
}

/** Equal for two states that add the same, whatever opened them. */
export function printOfAddition(): string {
  return printOf(shownInScope());
}

/** Whether it is still there, changed or not. A setting that has changed, such as the language, may touch any state. */
function showsState(depth: number): boolean {
  const { scope, route, stored } = levels[depth] ?? {};
  const shown = shownElements(scope?.roots ?? []);
  const isShown = !scope?.opener || (scope.roots.length > 0 && scope.roots.every((root) => shown.has(root)));
  return route === currentRoute() && stored === storedSettings() && isShown;
}

/** Whether what the state has added lies over the page. A toast is too small to be in the way. */
export function floatsOverPage(depth: number): boolean {
  const roots = levels[depth]?.scope?.roots ?? [];
  const shown = shownElements(roots);
  const floats = (element: Element) => shown.has(element) && /fixed|absolute/.test(getComputedStyle(element).position);
  beginStep();
  return withoutToasts(roots).some((root) => [root, ...allElements(root).slice(0, 3)].some(floats));
}

/** Where a click may undo the move, if that is needed: on a close button, the tab that was chosen before, or the opener. */
export function pointToUndo(depth: number, ignore: string[]): Point | undefined {
  const [{ scope, former } = {}, shown] = [levels[depth], shownElements()];
  const { roots = [], opener } = scope ?? {};
  const isUndone =
    roots.length > 0 ? !withoutToasts(roots).some((root) => shown.has(root)) : !hasStayedSwitched(opener);
  const modal = isUndone ? undefined : within(depth, modalOnTop);
  const undoer = modal ? closeButtonOf(modal, ignore) : (former ?? opener);
  if (isUndone || !undoer || !shown.has(undoer) || isIgnored(undoer, ignore) || (!modal && submits(undoer)))
    return undefined;
  if (!pointOn(undoer)) undoer.scrollIntoView({ block: 'center', behavior: 'instant' });
  beginStep();
  return pointOn(undoer);
}

/** After the app's router has gone to another path. */
export function goBack(): void {
  if (!isOnRouteOfPage() && navigationEntries() > 0) history.back();
  beginStep();
}

export function isOnRouteOfPage(): boolean {
  return currentRoute() === levels[0]?.route;
}

/** A tooltip shows for as long as its control has the focus. */
export function dropFocus(): void {
  if (!focusedElement()?.closest('dialog,[role=dialog],[role=menu]'))
    (focusedElement() as HTMLElement | undefined)?.blur();
}

export function currentRoute(): string {
  return location.pathname + (/^#!?\/[^?]*/.exec(location.hash)?.[0] ?? '');
}

/** A small menu in a popover has the look of a toast, but does not leave by itself. */
function withoutToasts(roots: Element[]): Element[] {
  const toasts = roots.some(({ isConnected }) => isConnected) ? shownToasts() : [];
  const isOf = (toast: Element, root: Element) =>
    contains(toast, root) || (contains(root, toast) && toast.textContent === root.textContent);
  const closesByEscape = (root: Element) => root.matches('[popover]:not([popover=manual i])');
  return roots.filter((root) => closesByEscape(root) || !toasts.some((toast) => isOf(toast, root)));
}

export function storedSettings(): string {
  return JSON.stringify([Object.entries(localStorage).sort(), document.cookie]);
}

/** How many entries of this document lie before the current one. */
function navigationEntries(): number {
  const { navigation } = window as unknown as {
    navigation?: { currentEntry: { index: number }; entries(): { sameDocument: boolean }[] };
  };
  return (
    navigation
      ?.entries()
      .slice(0, navigation.currentEntry.index)
      .filter(({ sameDocument }) => sameDocument).length ?? 0
  );
}

function within<T>(depth: number, read: () => T): T {
  const scope = currentScope();
  setScope(levels[depth]?.scope);
  try {
    return read();
  } finally {
    setScope(scope);
  }
}
