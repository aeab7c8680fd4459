// The page's side of pressing Enter and Space on controls that the browser does not work by itself.
import type { CustomControl, Handle } from '#wasm/tools';

import { focusedElement, giveFocus, isTabbable, untilAnswered } from '../focus.js';
import { attemptsToLeave } from '../guard.js';
import { CLICK, handlersOf, KEYS } from '../handlers.js';
import { elementOf, handleOf } from '../handles.js';
import { isSkipped } from '../scope.js';
import { allElements, allRoots, isWithin, memoize } from '../tree.js';
import { byKind, markupOf } from './tab-stop.js';

const WORKS_BY_ITSELF = `button, input, select, textarea, summary, iframe, audio, video, a[href]:not([role=button],
  [role=checkbox], [role=switch]), [contenteditable]:not([contenteditable=false])`;
const ROLES = ['button', 'link', 'checkbox', 'switch'];

/** Calling one of these is something done, although the page looks the same. */
const CALLS: [object | undefined, string][] = [
  [window, 'fetch setTimeout requestAnimationFrame alert confirm prompt scrollTo scrollBy postMessage'],
  [console, 'log info'],
  [navigator, 'sendBeacon share'],
  [navigator.clipboard, 'write writeText'],
  [XMLHttpRequest.prototype, 'send'],
  [MessagePort.prototype, 'postMessage'],
  [Storage.prototype, 'setItem removeItem'],
  [HTMLMediaElement.prototype, 'play pause'],
  [Element.prototype, 'scrollIntoView scrollTo scrollBy animate requestFullscreen'],
];

let effects = new Set<string>();
let keyEvents: Event[] = [];
let attempts = 0;
let isWatching = false;
let nodes = 0;
const numberOf = memoize<Node, number>(() => nodes++);

/** Each kind once, with all the elements of that kind. */
export function customControls(ignore: string[]): Omit<CustomControl, 'enter' | 'space'>[] {
  const controls = allElements().filter((each) => isCustomControl(each) && !isSkipped(each, ignore));
  const keyOf = (element: Element) => markupOf(element) + JSON.stringify(handlersOf(element, KEYS));
  return byKind(controls, keyOf).map((elements) => {
    const [first] = elements as [Element];
    return {
      elements: elements.map(handleOf),
      role: ROLES.find((role) => role === first.getAttribute('role')),
      hasKeyHandler: handlersOf(first, KEYS).length > 0,
      isLink: first.matches('a[href]'),
    };
  });
}

/** Whether it has taken the focus. */
export async function focusForKey(handle: Handle): Promise<boolean> {
  if (!isWatching) watch();
  giveFocus(elementOf(handle));
  await keyEffects();
  return focusedElement() !== undefined && focusedElement() === elementOf(handle);
}

/** What the page did while it handled the keys since the last call. A clock that ticks meanwhile is not among it. */
export async function keyEffects(): Promise<string[]> {
  // A framework may start a timer for any key, but only once its last one has fired.
  await untilAnswered();
  if (keyEvents.some((event) => event.defaultPrevented)) effects.add('preventDefault');
  if (attemptsToLeave() > attempts) effects.add('navigation');
  const found = [...effects];
  [effects, keyEvents, attempts] = [new Set(), [], attemptsToLeave()];
  return found;
}

function isCustomControl(element: Element): boolean {
  if (element.matches(WORKS_BY_ITSELF) || !isTabbable(element) || isWithin(element, '[aria-disabled=true]'))
    return false;
  if (ROLES.includes(element.getAttribute('role') ?? '')) return true;
  // A composite widget has keys of its own, and the item that is chosen already has nothing to do.
  if (element.matches('[role]:not([role=row],[role=columnheader],[role=tab],[role=menuitem]),[aria-selected=true]'))
    return false;
  const clicks = handlersOf(element, CLICK);
  const isPointer = getComputedStyle(element).cursor === 'pointer';
  return (clicks.some(({ isOwn }) => isOwn) || (clicks.length > 0 && isPointer)) && !element.shadowRoot;
}

function watch(): void {
  isWatching = true;
  // An observer is called as each listener returns, so a change that the key causes is seen before the event ends.
  const isHandlingKey = () => keyEvents.some(({ eventPhase }) => eventPhase !== Event.NONE);
  const note = (effect: string) => void (isHandlingKey() && effects.add(effect));
  const observer = new MutationObserver((records) => {
    // A page may change one element for every key, and another for this one.
    for (const { target, attributeName } of records) note(`${numberOf(target)} ${attributeName}`);
  });
  for (const root of allRoots()) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  for (const type of KEYS) addEventListener(type, (event) => keyEvents.push(event), true);
  for (const type of ['click', 'submit', 'change', 'focusout', 'beforetoggle'])
    addEventListener(type, () => note(type), true);
  for (const [owner, names] of CALLS) {
    for (const name of owner ? names.split(' ') : []) {
      const original: unknown = Reflect.get(owner as object, name);
      if (typeof original !== 'function') continue;
      const apply = (call: typeof original, self: unknown, args: unknown[]): unknown => (
        note(name),
        Reflect.apply(call, self, args)
      );
      Reflect.set(owner as object, name, new Proxy(original, { apply }));
    }
  }
}
