// The modal that a state shows: one that says so, or a box over a backdrop.
import { NATIVE_CONTROLS } from '../../focus.js';
import { boxOf, intersection, outwards, screenBox } from '../../geometry.js';
import { openModals } from '../../modal.js';
import { shownInScope } from '../../on-screen.js';
import { opacityOf } from '../../paint.js';
import { currentScope, isInScope } from '../../scope.js';
import { contains, ownText } from '../../tree.js';

export const DIALOG = 'dialog,[role=dialog],[role=alertdialog]';
const POPUP =
  '[role=menu],[role=listbox],[role=tooltip],[role=status],[role=alert],[role=progressbar],[aria-busy=true]';
const OF_SCREEN = 0.9;

export function modalOnTop(): Element | undefined {
  const shown = shownInScope();
  const declared = openModals().findLast((dialog) => shown.includes(dialog) && !dialog.matches(POPUP));
  const backdrop = declared ? undefined : shown.findLast(isBackdrop);
  if (!backdrop) return declared;

  const isContent = (element: Element) => ownText(element) !== '' || element.matches(`${NATIVE_CONTROLS},img`);
  const content = shown.filter((element) => element !== backdrop && isContent(element) && liesOver(backdrop, element));
  // A spinner on a veil has nothing to work.
  if (!content.some((element) => element.matches(NATIVE_CONTROLS)) && content.length < 2) return undefined;
  const boxes = content.map((element) => boxAround(element, backdrop));
  const [box] = [...new Set(boxes)].sort((one, other) => area(other) - area(one));
  // Several boxes straight on the backdrop are one dialog.
  const isLoose =
    new Set(boxes.filter((each) => contains(backdrop, each))).size > 2 ||
    (contains(backdrop, box) && content.includes(box as Element) && content.length > 1);
  const whole = isLoose ? backdrop : box;
  if (!whole) return undefined;
  const dialog = whole.closest(DIALOG) ?? [...whole.querySelectorAll(DIALOG)].find((inner) => shown.includes(inner));
  const isPopup = whole.matches(POPUP) || content.every((element) => element.closest(POPUP));
  return dialog ?? (isPopup ? undefined : whole);
}

function isBackdrop(element: Element): boolean {
  // The browser itself manages the keys and the focus of a popover.
  if (area(element) < OF_SCREEN || element.closest(':popover-open')) return false;
  const { position, backgroundColor, backdropFilter, opacity } = getComputedStyle(element);
  const isFixed = (each: Element) => isInScope(each) && getComputedStyle(each).position === 'fixed';
  if (!/fixed|absolute/.test(position) || !outwards(element).some(isFixed)) return false;
  const tint = opacityOf(backgroundColor) * Number(opacity);
  // An app's own shell is opaque too, so that counts only where a click has brought it.
  const isTinted = tint > 0.05 && (tint < 1 || currentScope()?.opener !== undefined);
  return (isTinted || backdropFilter !== 'none') && isOnTop(element);
}

/** A decorative layer lies under the page. */
function isOnTop(layer: Element): boolean {
  const stack = document.elementsFromPoint(innerWidth / 2, innerHeight / 2);
  const at = stack.findIndex((each) => contains(layer, each) || contains(each, layer));
  return (
    currentScope() !== undefined ||
    (stack.includes(layer) && stack.slice(at).some((each) => !contains(each, layer) && !contains(layer, each)))
  );
}

function liesOver(backdrop: Element, element: Element): boolean {
  if (contains(backdrop, element)) return true;
  const { left, top, width, height } = intersection(element.getBoundingClientRect(), screenBox());
  const stack = document.elementsFromPoint(left + width / 2, top + height / 2);
  const isAbove =
    stack.includes(element) && (!stack.includes(backdrop) || stack.indexOf(element) < stack.indexOf(backdrop));
  return isAbove || (currentScope() !== undefined && !stack.includes(element));
}

/** The outermost element that holds it, and neither the backdrop nor the whole screen. */
function boxAround(element: Element, backdrop: Element): Element {
  const inside = outwards(element).filter((outer) => isInScope(outer) && !contains(outer, backdrop));
  return inside.findLast((outer) => area(outer) < OF_SCREEN) ?? inside.at(-1) ?? element;
}

/** As a share of the screen. */
function area(element: Element): number {
  const { width, height } = intersection(boxOf(element), screenBox());
  return (width * height) / (innerWidth * innerHeight);
}
