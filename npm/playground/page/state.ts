import { GUARD_EXAMPLES } from './guard/examples.js';
import { ACTIONS, BLANK, type GuardWork } from './guard/work.js';
import { DAMAGED } from './link.js';
import { HOST_TITLES } from './parts/outcome.js';
import { OPENING, type SessionWork } from './session/work.js';

export const VIEWS = { guard: 'Guard', session: 'Session', input: 'Your input' };
export type View = keyof typeof VIEWS;

/** All that the user can change. */
export interface State {
  guard: GuardWork;
  session: SessionWork;
  input: string;
  /** The text of a config that applies in every view, or nothing. */
  config: string;
  /** The newest work that is not in a gallery. */
  ownGuard?: GuardWork;
  ownSession?: SessionWork;
}

export interface ViewProps {
  state: State;
  change: (part: Partial<State>) => void;
  updateAddress: () => Promise<void>;
}

export const FIRST_STATE: State = { guard: GUARD_EXAMPLES[0]!.work, session: OPENING, input: '', config: '' };

/** A link holds one view's work, so that it gives away nothing that its sender cannot see. */
export function sharedPart(state: State, view: View): object {
  return { [view]: state[view], config: state.config };
}

/** Checks a link's state as far as the page reads it. The core checks the scenario. */
export function receivedPart(shared: unknown, view: View): Partial<State> {
  const { guard, session, input, config = '' } = Object(shared) as Partial<State>;
  if (isText(config)) {
    const work = { ...BLANK, ...guard };
    if (view === 'guard' && guard && isGuardWork(work)) return { config, guard: work, ownGuard: work };
    if (view === 'session' && session && isSessionWork(session)) return { config, session, ownSession: session };
    if (view === 'input' && isText(input)) return { config, input };
  }
  throw new Error(DAMAGED);
}

function isGuardWork({ host, action, path, before, after, command, files }: GuardWork): boolean {
  const texts = [path, before, after, command, ...Object.values(files ?? [null])];
  return isKey(HOST_TITLES, host) && isKey(ACTIONS, action) && texts.every(isText);
}

function isSessionWork({ host, step, scenario }: SessionWork): boolean {
  const hasLists = [scenario?.steps, scenario?.hosts].every((list) => list == null || Array.isArray(list));
  return isKey(HOST_TITLES, host) && Number.isInteger(step) && step >= 0 && scenario instanceof Object && hasLists;
}

export function isKey<T extends object>(object: T, key: unknown): key is keyof T {
  return isText(key) && Object.hasOwn(object, key);
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}
