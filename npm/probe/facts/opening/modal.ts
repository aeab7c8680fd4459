// The page's side of trying a modal. Node presses the keys and resizes the window.
import type { Handle, Modal } from '#wasm/tools';

import { beginStep } from '../../activity.js';
import { withAxeTree } from '../../axe.js';
import { lastClicked } from '../../clicks.js';
import { roleAndName } from '../../describe.js';
import { focusedElement, giveFocus, isTabbable, NATIVE_CONTROLS, untilAnswered } from '../../focus.js';
import { boxOf, clippersOf, hasSize, isCovered, outwards } from '../../geometry.js';
import { handleOf } from '../../handles.js';
import { openModals } from '../../modal.js';
import { shownElements } from '../../on-screen.js';
import { currentScope, isInScope } from '../../scope.js';
import { allElements, contains, isIgnored, ownText } from '../../tree.js';
import { WITH_PARTS } from '../tab-stop.js';
import { closeButtonOf } from './close-button.js';
import { DIALOG, modalOnTop } from './find-modal.js';

/** In pixels. Less than a line is no loss. */
const SLACK = 8;

type AtOpening = Pick<
  Modal,
  'element' | 'hasRole' | 'isNative' | 'isNamed' | 'mayBeDisclosure' | 'tookFocus' | 'hadFocusedOpener'
>;

let modal: Element;
let isDeclared = false;

export function describeModal(ignore: string[]): AtOpening | undefined {
  const found = modalOnTop();
  if (!found || isIgnored(found, ignore)) return undefined;
  [modal, isDeclared] = [found, openModals().includes(found)];
  const opener = currentScope()?.opener ?? lastClicked();
  const around = opener ? outwards(opener) : [];
  const focused = focusedElement();
  const isNavigation = modal.matches('nav,aside,[role=navigation],:has(nav)');
  return {
    element: handleOf(modal),
    hasRole: modal.matches(DIALOG),
    isNative: modal.matches('dialog'),
    isNamed: modal.matches(DIALOG) && withAxeTree(() => roleAndName(modal).name !== ''),
    mayBeDisclosure: isNavigation || around.some((each) => each.matches('[aria-expanded]:not([aria-haspopup=dialog])')),
    // Some libraries give the focus to a box around the dialog.
    tookFocus: focused !== undefined && (isInside(focused) || (contains(focused, modal) && !contains(focused, opener))),
    hadFocusedOpener: around.some((each) =>
      each.matches(`${NATIVE_CONTROLS},[tabindex]:not([tabindex^="-"]),[role^=menuitem]`),
    ),
  };
}

/** Gives the focus to its first or its last stop, and says whether it has one. */
export async function focusEndOfModal(end: 'first' | 'last'): Promise<boolean> {
  const stops = allElements().filter((element) => isInside(element) && isTabbable(element) && !isSentinel(element));
  giveFocus(stops.at(end === 'first' ? 0 : -1) ?? modal);
  await untilAnswered();
  beginStep();
  return stops.length > 0;
}

/** The stop behind the modal that has the focus, if one has. */
export async function stopAfterTab(): Promise<Handle | 'inside' | 'between'> {
  await untilAnswered();
  const focused = focusedElement();
  if (!isModalOpen() || (focused && isInside(focused) && !isSentinel(focused) && !focused.matches(WITH_PARTS)))
    return 'inside';
  if (!focused || isInside(focused) || contains(focused, modal) || isSentinel(focused)) return 'between';
  // A toast may lie above the backdrop, and is meant to be reached.
  return isCovered(focused) ||
    (isDeclared && currentScope() && !focused.closest('[aria-live],[role=status],[role=alert]'))
    ? handleOf(focused)
    : 'between';
}

export function isModalOpen(): boolean {
  return shownElements([modal]).has(modal);
}

/** The topmost or the lowest of its parts, where scrolling does not bring it onto the screen. */
export function partOutOfReach(): Handle | undefined {
  // A heading for screen readers, or a skip link, is put out of sight on purpose.
  const isPutAside = (element: Element) =>
    /absolute|fixed/.test(getComputedStyle(element).position) &&
    boxOf(element).bottom <= Math.min(0, boxOf(modal).top) &&
    !element.matches('button');
  const parts = [...shownElements([modal])].filter(
    (each) => contains(modal, each) && (ownText(each) || each.matches(NATIVE_CONTROLS)) && !isPutAside(each),
  );
  const edge = (element: Element) => element.getBoundingClientRect();
  const isOff = (element: Element, block: 'start' | 'end') => {
    // A script can scroll a box with `overflow: hidden`, and a person cannot.
    const root = document.documentElement;
    const isLocked = [root, document.body].some((each) => /hidden|clip/.test(getComputedStyle(each).overflowY));
    const locked = [
      ...clippersOf(element).filter((box) => getComputedStyle(box).overflowY === 'hidden'),
      ...(isLocked ? [root] : []),
    ];
    const tops = locked.map(({ scrollTop }) => scrollTop);
    element.scrollIntoView({ block, behavior: 'instant' });
    locked.forEach((box, at) => (box.scrollTop = tops[at] ?? 0));
    return block === 'start' ? edge(element).top < -SLACK : edge(element).bottom > innerHeight + SLACK;
  };
  // What a box inside the dialog cuts off, such as a long preview, is not lost to the screen's height.
  const whole = parts.filter((part) =>
    clippersOf(part).every(
      (box) =>
        !contains(modal, box) ||
        box === modal ||
        /auto|scroll/.test(getComputedStyle(box).overflowY) ||
        edge(part).bottom <= edge(box).bottom + 1,
    ),
  );
  const [highest] = whole.toSorted((one, other) => edge(one).top - edge(other).top);
  const [lowest] = whole.toSorted((one, other) => edge(other).bottom - edge(one).bottom);
  const lost = lowest && isOff(lowest, 'end') ? lowest : highest && isOff(highest, 'start') ? highest : undefined;
  return lost && handleOf(lost);
}

/** Whether it has one. */
export function focusCloseButton(ignore: string[]): boolean {
  const button = closeButtonOf(modal, ignore);
  giveFocus(button);
  beginStep();
  return button !== undefined && focusedElement() === button;
}

export function hasLostFocus(): boolean {
  const focused = focusedElement();
  return !focused || contains(modal, focused);
}

/** An empty stop that sends the focus back. */
function isSentinel(element: Element): boolean {
  return !element.matches(NATIVE_CONTROLS) && !element.hasChildNodes() && !hasSize(boxOf(element));
}

function isInside(element: Element): boolean {
  return contains(modal, element) || (currentScope() !== undefined && isInScope(element));
}
