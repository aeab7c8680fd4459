import { finishAnimations, untilTimersFire } from './activity.js';
import { isWithin } from './tree.js';

export const NATIVE_CONTROLS = `a[href], area[href], button, input:not([type=hidden]), select, textarea,
  details > summary:first-of-type, iframe, audio[controls], video[controls],
  [contenteditable]:not([contenteditable=false])`;
export const TEXT_FIELDS = `textarea, input:not([type=button], [type=submit], [type=reset], [type=image], [type=checkbox],
  [type=radio], [type=range], [type=color], [type=file], [type=hidden])`;

/** Libraries move the focus in a timer of no or a few milliseconds. A tooltip's delay is longer. */
const PROMPT_MS = 100;

/** The Tab key can reach it, or, for a radio button, its group. */
export function isTabbable(element: Element): boolean {
  const index = parseInt(element.getAttribute('tabindex') ?? '');
  const isInOrder = Number.isNaN(index) ? element.matches(NATIVE_CONTROLS) : index >= 0;
  return isInOrder && !element.matches(':disabled') && isRendered(element) && !isWithin(element, '[inert]');
}

export function isRendered(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true });
}

/** Inside shadow roots too. */
export function focusedElement(): Element | undefined {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element && element !== document.body && element !== document.documentElement ? element : undefined;
}

export function giveFocus(element: Element | undefined): void {
  (element as HTMLElement | undefined)?.focus({ focusVisible: true } as FocusOptions);
}

/** Lets the page answer a key or a move of the focus, and takes its transitions to their end. */
export async function untilAnswered(): Promise<void> {
  await untilTimersFire(PROMPT_MS);
  finishAnimations();
}

export function submits(element: Element): element is HTMLButtonElement & { form: HTMLFormElement } {
  return (
    (element instanceof HTMLButtonElement || element instanceof HTMLInputElement) &&
    element.form !== null &&
    /^(submit|image)$/.test(element.type)
  );
}
