// The text that a click has brought, and how a screen reader could learn of it.
import type { Message } from '#wasm/tools';

import { hasTimerForToast } from '../../activity.js';
import { focusedElement, isRendered, submits } from '../../focus.js';
import { outwards } from '../../geometry.js';
import { handleOf } from '../../handles.js';
import { currentScope, isSkipped } from '../../scope.js';
import { heldToasts, LIVE } from '../../toasts.js';
import { allElements, contains, isWithin, lettersAndDigits } from '../../tree.js';
import { referents } from '../content/shown.js';

const FIELDS =
  'input:not([type=hidden],[type=submit],[type=button]),select,textarea,[role=combobox],[role=radiogroup],[role=checkbox]';
const MOST_MESSAGES = 50;

export function describeMessages(ignore: string[]): Message[] {
  const { roots = [], opener } = currentScope() ?? {};
  // A plain button may check the form too. One beside the message has shown a hint.
  const checksField = (message: Element, field?: Element) =>
    Boolean(opener?.matches('button') && field?.closest('form')?.contains(opener)) &&
    !message.parentElement?.contains(opener ?? null);
  const toasts = hasTimerForToast() ? heldToasts() : [];
  const all = allElements();
  const named = all.flatMap((each) =>
    ['aria-describedby', 'aria-errormessage', 'aria-labelledby'].flatMap((it) => referents(each, it)),
  );
  const live = all.filter((each) => each.matches(LIVE)).map(({ textContent }) => lettersAndDigits(textContent));
  const overlaps = (one: Element, other: Element | undefined) =>
    other !== undefined && (contains(one, other) || contains(other, one));
  // What holds fields is more of the form.
  const isMessage = (root: Element) =>
    lettersAndDigits(root.textContent) && !root.matches(`${FIELDS},:has(${FIELDS})`) && !isSkipped(root, ignore);
  return roots
    .filter(isMessage)
    .slice(0, MOST_MESSAGES)
    .map((root) => {
      const field = fieldBeside(root);
      return {
        element: handleOf(root),
        followsSubmit: (opener !== undefined && submits(opener)) || checksField(root, field),
        isToast: toasts.some((toast) => overlaps(toast, root)),
        isLive:
          isWithin(root, LIVE) ||
          root.querySelector(LIVE) !== null ||
          live.some((text) => text.includes(lettersAndDigits(root.textContent))),
        hasFocus: contains(root, focusedElement()),
        isReferenced:
          named.some((each) => overlaps(each, root)) ||
          Boolean(root.closest('label')?.control) ||
          root.closest('legend') !== null,
        field: field && handleOf(field),
      };
    });
}

function fieldBeside(message: Element): Element | undefined {
  const isField = (each: Element) => each.matches(FIELDS) && isRendered(each) && each.ariaHidden !== 'true';
  const previous = message.previousElementSibling;
  if (previous && isField(previous)) return previous;
  for (const outer of outwards(message).slice(1, 4)) {
    const fields = allElements(outer).filter(isField);
    const isOne = new Set(fields.map((field) => field.getAttribute('name') ?? field)).size === 1;
    if (outer.matches('form,body,main,dialog') || fields.length > 0)
      return isOne && !outer.matches('form,body,main,dialog') ? fields[0] : undefined;
  }
  return undefined;
}
