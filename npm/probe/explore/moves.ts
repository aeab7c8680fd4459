// The page's side of a move from one state to the next. Node moves the pointer and resizes the window.
import type { ClickEffect, Opener } from '#wasm/tools';

import { beginStep } from '../activity.js';
import { modalOnTop } from '../facts/opening/find-modal.js';
import { closeButtonOf } from '../facts/opening/close-button.js';
import { formerChoice, noteOpener, openerSwitched } from '../facts/opening/toggle.js';
import { focusedElement, isRendered } from '../focus.js';
import { boxOf, intersection, hasSize, outwards, screenBox } from '../geometry.js';
import { currentPaths } from '../handles.js';
import { shownElements } from '../on-screen.js';
import { currentScope, isInScope, type Scope, setScope } from '../scope.js';
import { heldToasts, holdToasts } from '../toasts.js';
import { allElements, contains, isIgnored, isWithin } from '../tree.js';
import { noteConcealed } from './revealed.js';
import { darkShare } from './scheme.js';
import { additionSince, isContent, type Snapshot, takeSnapshot } from './snapshot.js';
import { CONTROLS, DECLARED, digestOfTrigger, submits } from './triggers.js';

export interface Point {
  x: number;
  y: number;
}

const TEXT_FIELDS = `textarea, input:not([type=button], [type=submit], [type=reset], [type=image], [type=checkbox],
  [type=radio], [type=range], [type=color], [type=file], [type=hidden])`;

/** That of each state on the way to this one. The page as it loaded has none. */
const scopes: (Scope | undefined)[] = [undefined];
/** For each of them, the tab or the choice that its opener took over from. */
const undoers: (Element | undefined)[] = [];
let before: Snapshot;
let path = '';
let darkBefore = 0;
let target: Element | undefined;

/** Goes on from the state that this many moves led to. */
export function returnTo(depth: number): void {
  scopes.length = depth + 1;
  setScope(scopes[depth]);
}

/** Brings the opener into view, and tells whether that took scrolling. Nothing where another element is in its place. */
export function findTrigger({ path, digest }: Opener): { hasScrolled: boolean } | undefined {
  const paths = currentPaths();
  target = allElements().find((element) => paths.get(element) === path);
  if (!target || digestOfTrigger(target) !== digest || !isRendered(target)) return undefined;
  if (pointOn(target)) return { hasScrolled: false };
  target.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  beginStep();
  return { hasScrolled: true };
}

/** Where to click the opener that was found, unless something covers it. */
export function beginClick(): (Point & { staysOn: boolean }) | undefined {
  const point = target && pointOn(target);
  if (!target || !point) return undefined;
  if (submits(target)) emptyForm(target.form);
  beginMove();
  noteOpener(target);
  noteConcealed(before.shown);
  holdToasts();
  // A menu may close as the pointer leaves its button.
  return { ...point, staysOn: target.matches('[aria-expanded]:not([aria-haspopup=dialog])') };
}

export function beginMove(): void {
  [before, path] = [takeSnapshot(), routeOf(location)];
  darkBefore = darkShare(before.shown);
  beginStep();
}

export function endClick(ignore: string[]): ClickEffect {
  const opener = target as Element;
  // What changes within a button is its own look, and a tooltip comes of the pointer.
  const isLeftOut = (element: Element) =>
    (opener.matches(CONTROLS) &&
      contains(opener, element) &&
      !element.closest('[role=menu],[role=listbox],[role=dialog]')) ||
    isWithin(element, '[role=tooltip]') ||
    element.querySelector(':scope > [role=tooltip], :scope > :only-child > [role=tooltip]') !== null ||
    isIgnored(element, ignore);
  const { roots, showsContent, showsNewMarkup, gone } = additionSince(before, isLeftOut);
  enter({ roots, opener });
  undoers[scopes.length - 1] = formerChoice();
  return {
    isDeclared: opener.matches(`${DECLARED},[role=tab]`),
    showsContent,
    showsNewMarkup,
    showsModal: modalOnTop() !== undefined,
    switched: opener.isConnected && openerSwitched({ showsMore: showsContent, hides: gone.some(isContent) }),
    leftPage: routeOf(location) !== path,
    darkening: darkShare(before.shown) - darkBefore,
  };
}

/** For a click that showed nothing new. */
export function keepOnlyOpener(): void {
  scopes.pop();
  enter({ roots: [], opener: target });
}

/** Whether the narrow window shows anything that the wide one did not. `withControls` takes in all of those too. */
export function endResize(ignore: string[], withControls: boolean): boolean {
  const { roots, gone } = additionSince(before, (element) => isIgnored(element, ignore));
  const shown = shownElements();
  // A button that has lost its text may have lost its name.
  const thinned = gone.filter(isContent).flatMap((element) => {
    const control = element.closest('label')?.control ?? element.parentElement?.closest(CONTROLS);
    return control && shown.has(control) ? control : [];
  });
  const controls = withControls ? [...shown].filter((element) => element.matches(CONTROLS)) : [];
  // A dialog may be made anew, as a drawer.
  const isRemade = currentScope()?.roots.some(({ isConnected }) => !isConnected);
  const isOwn = (element: Element) =>
    isInScope(element) || (isRemade && element.matches('[role=dialog],dialog,:has([role=dialog])'));
  const all = new Set([...roots, ...thinned, ...controls].filter(isOwn));
  const outermost = [...shown].filter(
    (each) =>
      all.has(each) &&
      !outwards(each)
        .slice(1)
        .some((outer) => all.has(outer)),
  );
  enter({ roots: outermost });
  return outermost.length > 0;
}

export function enterToast(): boolean {
  const roots = heldToasts();
  enter({ roots });
  return roots.length > 0;
}

export function enterWholePage(): void {
  enter(undefined);
}

/** A script has placed it beside its opener, and would place it elsewhere in a narrower window. */
export function isPlacedByScript(): boolean {
  const isPlaced = (element: Element) => {
    const { left, right, inset, transform, translate } = (element as HTMLElement).style ?? {};
    return (
      /absolute|fixed/.test(getComputedStyle(element).position) &&
      /[1-9]\d*(\.\d+)?px/.test([left, right, inset, transform, translate].join())
    );
  };
  const roots = currentScope()?.roots ?? [];
  return (
    !modalOnTop() &&
    roots.some((root) => [root, ...root.children, ...root.querySelectorAll(':scope > * > *')].some(isPlaced))
  );
}

export function pointOnOpener(): Point | undefined {
  const opener = currentScope()?.opener;
  beginStep();
  return opener?.isConnected && !submits(opener) ? pointOn(opener) : undefined;
}

/** Whether the state at this depth still shows something that Escape could close. */
export function mayCloseByKey(depth: number): boolean {
  const shown = shownElements();
  const floats = (element: Element) => /fixed|absolute/.test(getComputedStyle(element).position);
  const roots = scopes[depth]?.roots.filter((root) => shown.has(root)) ?? [];
  beginStep();
  return roots.some((root) => [root, ...allElements(root).slice(0, 5)].some(floats));
}

/** Where a click may undo the move to this depth: on the tab that was chosen before, a close button or the opener. */
export function pointToUndo(depth: number, ignore: string[]): Point | undefined {
  setScope(scopes[depth]);
  const modal = modalOnTop();
  const undoer = modal ? closeButtonOf(modal, ignore) : (undoers[depth] ?? scopes[depth]?.opener);
  if (!undoer?.isConnected || isIgnored(undoer, ignore)) return undefined;
  if (!pointOn(undoer)) undoer.scrollIntoView({ block: 'center', behavior: 'instant' });
  beginStep();
  return pointOn(undoer);
}

/** A tooltip shows for as long as its control has the focus. */
export function dropFocus(): void {
  (focusedElement() as HTMLElement | undefined)?.blur();
  beginStep();
}

function enter(scope: Scope | undefined): void {
  scopes.push(scope);
  setScope(scope);
}

/** A row is clicked beside the controls that it holds. */
function pointOn(element: Element): Point | undefined {
  const root = element.getRootNode() as Document | ShadowRoot;
  const box = intersection(
    element.getClientRects().length > 1 ? element.getClientRects()[0]! : boxOf(element),
    screenBox(),
  );
  const shares = hasSize(box) ? [0.5, 0.25, 0.75, 0.1, 0.9, 0.02] : [];
  const points = shares.map((share) => ({ x: box.left + share * box.width, y: box.top + box.height / 2 }));
  return points.find(({ x, y }) => {
    const hit = root.elementFromPoint(x, y) ?? undefined;
    const inner = hit?.closest(CONTROLS);
    if (hit?.closest('label')?.control === element) return true;
    return contains(element, hit) && (element.matches(CONTROLS) || !inner || !contains(element, inner));
  });
}

/** React hears of a value only where it is set past its own setter. */
function emptyForm(form: HTMLFormElement): void {
  const fields = allElements().filter(
    (each): each is HTMLInputElement => each.matches(TEXT_FIELDS) && (each as HTMLInputElement).form === form,
  );
  for (const field of fields.filter(({ value, readOnly, disabled }) => value && !readOnly && !disabled)) {
    if (!isRendered(field) || field.ariaHidden === 'true') continue;
    Reflect.set(Object.getPrototypeOf(field) as object, 'value', '', field);
    for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

function routeOf({ pathname, hash }: Location): string {
  return pathname + (/^#!?\/[^?]*/.exec(hash)?.[0] ?? '');
}
