// The page's side of a move from one state to the next. Node moves the pointer and resizes the window.
import type { ClickEffect, Opener, Shown } from '#wasm/tools';

import { beginStep } from '../activity.js';
import { modalOnTop } from '../facts/opening/find-modal.js';
import { formerChoice, noteOpener, openerSwitched } from '../facts/opening/toggle.js';
import { isRendered, submits } from '../focus.js';
import { outwards } from '../geometry.js';
import { currentPaths } from '../handles.js';
import { shownElements, shownInScope } from '../on-screen.js';
import { currentScope, isInScope } from '../scope.js';
import { heldToasts, holdToasts } from '../toasts.js';
import { allElements, contains, isIgnored, isWithin } from '../tree.js';
import { emptyForm } from './forms.js';
import { type Point, pointOn } from './point.js';
import { noteConcealed } from './revealed.js';
import { darkShare } from './scheme.js';
import { additionSince, isContent, type Snapshot, takeSnapshot } from './snapshot.js';
import { CONTROLS, DECLARED, ITEMS } from './trigger-kinds.js';
import { digestOfTrigger } from './triggers.js';
import { currentRoute, enter, leave } from './way-back.js';

let before: Snapshot;
let path = '';
let darkBefore = 0;
let listsBefore = new Set<Element | null>();
let target: Element | undefined;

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
  noteOpener(target, before.shown.size);
  noteConcealed(before.shown);
  holdToasts();
  // A menu may close as the pointer leaves its button.
  return { ...point, staysOn: target.matches('[aria-expanded]:not([aria-haspopup=dialog])') };
}

export function beginMove(): void {
  [before, path] = [takeSnapshot(), currentRoute()];
  darkBefore = darkShare(before.shown);
  listsBefore = new Set([...before.shown].filter((element) => element.matches(ITEMS)).map((row) => row.parentElement));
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
    (!opener.matches('[role=tab]') && isOfOtherRow(element, opener)) ||
    isIgnored(element, ignore);
  const { roots, showsContent, showsNewMarkup, gone } = additionSince(before, isLeftOut);
  enter({ roots, opener }, formerChoice());
  return {
    isDeclared: opener.matches(`${DECLARED},[role=tab]`),
    showsContent,
    showsNewMarkup,
    showsModal: modalOnTop() !== undefined,
    switched: opener.isConnected && openerSwitched({ showsMore: showsContent, hides: gone.some(isContent) }),
    leftPage: currentRoute() !== path,
    darkening: darkShare(before.shown) - darkBefore,
  };
}

export function kindOfAddition(): Shown {
  if (modalOnTop()) return 'modal';
  return shownInScope().some((each) => each.matches(CONTROLS)) ? 'controls' : 'text';
}

/** For a click that showed nothing new. */
export function keepOnlyOpener(): void {
  leave();
  enter({ roots: [], opener: target }, formerChoice());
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
    roots.some((root) => [root, ...root.children, ...root.querySelectorAll(':scope > * > *')].some(isPlaced)) &&
    !modalOnTop()
  );
}

export function pointOnOpener(): Point | undefined {
  const opener = currentScope()?.opener;
  beginStep();
  return opener?.isConnected && !submits(opener) ? pointOn(opener) : undefined;
}

/** Sorting or paging brings rows with other data into a list that had rows. A row's details follow that row. */
function isOfOtherRow(element: Element, opener: Element): boolean {
  const row = element.closest(ITEMS);
  if (!row?.parentElement || !listsBefore.has(row.parentElement) || element.closest('dialog,[role=dialog],[role=menu]'))
    return false;
  return (
    row.matches('tr,[role=row]') &&
    !contains(row, opener) &&
    !(row.previousElementSibling && contains(row.previousElementSibling, opener))
  );
}
