// Which functions answer an element's events: its framework's, its `on…` properties, and its listeners.
import { FRAMEWORKS } from './frameworks/index.js';

export interface Handler {
  /** Its body, without what only stops the event. */
  code: string;
  /** It is written on this element, so it is not there to serve what lies inside. */
  isOwn: boolean;
  /** It hands the event to another function. A library's components do so for a handler that the app may never give. */
  passesEventOn: boolean;
}

export const CLICK = ['click'];
export const PRESS = ['dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'];
export const HOVER = ['mouseenter', 'mouseover', 'pointerenter', 'pointerover', 'pointermove'];
export const KEYS = ['keydown', 'keyup', 'keypress'];

const WATCHED = new Set([...CLICK, ...PRESS, ...HOVER, ...KEYS]);
const PARAMETERS = /^(async\s+)?(function\b[^(]*\([^)]*\)|\([^)]*\)\s*=>|[\w$]+\s*=>|[\w$]+\s*\([^)]*\))/;
const ONLY_STOPS =
  /[\w$]+\??\.(stop(Immediate)?Propagation|preventDefault)\(\)|(?<=^|\s)\/\/.*|\/\*[^]*?\*\/|\breturn\b|(?<=^|[\s{;])(void 0|undefined|null|false)(?=[\s;}]*$)/g;

const listeners = new WeakMap<EventTarget, Map<string, Set<unknown>>>();
// eslint-disable-next-line @typescript-eslint/unbound-method -- It is called on each function in turn.
const sourceOf = Function.prototype.toString;

export function watchListeners(): void {
  const watch = (
    name: 'addEventListener' | 'removeEventListener',
    note: (known: Set<unknown>, it: unknown) => unknown,
  ) => {
    EventTarget.prototype[name] = new Proxy(Reflect.get(EventTarget.prototype, name), {
      apply(original, target: EventTarget | undefined, args: [string, unknown]) {
        const result: unknown = Reflect.apply(original, target, args);
        if (WATCHED.has(args[0]) && args[1]) note(listenersOf(target ?? window, args[0]), args[1]);
        return result;
      },
    });
  };
  watch('addEventListener', (known, listener) => known.add(listener));
  watch('removeEventListener', (known, listener) => known.delete(listener));
}

/** Those that do more than stop the event. */
export function handlersOf(target: EventTarget, events: string[]): Handler[] {
  return events
    .flatMap((event) => {
      const ofFramework = FRAMEWORKS.map((each) => each.handlers?.(target, event)).find(Boolean);
      // The browser makes a native function of an empty attribute.
      const isBlank = target instanceof Element && target.getAttribute(`on${event}`)?.trim() === '';
      const property: unknown = isBlank ? undefined : Reflect.get(target, `on${event}`);
      const added = ofFramework?.coversListeners ? [] : [...(listeners.get(target)?.get(event) ?? [])];
      const own = [...(ofFramework?.own ?? []), property];
      return [...describe(own, true), ...describe(added, false)];
    })
    .filter(({ code }) => /[\w$]/.test(code));
}

/** jQuery keeps the selectors of its delegated handlers where they can be read. */
export function delegatedSelectors(target: EventTarget): string[] {
  type Events = Record<string, { selector?: string }[] | undefined> | undefined;
  const { jQuery } = window as { jQuery?: { _data?: (target: EventTarget, key: string) => Events } };
  return (jQuery?._data?.(target, 'events')?.click ?? []).flatMap(({ selector }) => selector ?? []);
}

function describe(handlers: unknown[], isOwn: boolean): Handler[] {
  const functions = handlers.map(
    (each) => (each as Partial<EventListenerObject> | null | undefined)?.handleEvent ?? each,
  );
  return functions.flatMap((each) => {
    if (typeof each !== 'function') return [];
    const source = sourceOf.call(each);
    return { code: essenceOf(source), isOwn, passesEventOn: isOwn && passesEventOn(source) };
  });
}

function passesEventOn(source: string): boolean {
  const [head = ''] = PARAMETERS.exec(source) ?? [];
  const [, event = 'arguments'] = /(?:\(|^)\s*(?:\.\.\.)?([\w$]+)\s*(?:[,)]|=>)/.exec(head) ?? [];
  const asArgument = new RegExp(String.raw`[(,]\s*(\.\.\.)?${event.replaceAll('$', '\\$')}\s*[,)]`);
  return asArgument.test(source.slice(head.length));
}

function listenersOf(target: EventTarget, event: string): Set<unknown> {
  const byEvent = listeners.get(target) ?? new Map<string, Set<unknown>>();
  const known = byEvent.get(event) ?? new Set();
  listeners.set(target, byEvent.set(event, known));
  return known;
}

function essenceOf(source: string): string {
  return source
    .replace(PARAMETERS, '')
    .replace(ONLY_STOPS, '')
    .replace(/^[\s{;,]+|[\s};,]+$/g, '');
}
