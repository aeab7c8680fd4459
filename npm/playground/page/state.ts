import { GUARD_WORKS } from './guard/examples.js';
import { ACTIONS, BLANK, type GuardWork } from './guard/work.js';
import { DAMAGED } from './link.js';
import { HOST_TITLES } from './parts/outcome.js';
import { OPENING, SESSION_WORKS, type SessionWork } from './session/work.js';
import { withVersion } from './versions.js';

export const VIEWS = { guard: 'Guard', session: 'Session', input: 'Your input' };
export type View = keyof typeof VIEWS;

/** All that the user can change. */
export interface State {
  guard: GuardWork;
  session: SessionWork;
  input: string;
  /** The text of a config that applies in every view, or nothing. */
  config: string;
  /** The work that is no example, oldest first. */
  ownGuards: GuardWork[];
  ownSessions: SessionWork[];
  /** What the next event of a session would hold. */
  draft: { prompt: string; file: string };
  /** The user's own texts, where a link has brought others. */
  displaced?: { input?: string; config?: string };
}

export interface ViewProps {
  state: State;
  change: (part: Partial<State>) => void;
  updateAddress: () => Promise<void>;
}

export const FIRST_STATE: State = {
  guard: GUARD_WORKS.examples[0]!.work,
  session: OPENING,
  input: '',
  config: '',
  ownGuards: [],
  ownSessions: [],
  draft: { prompt: 'Add a search box', file: 'src/Search.tsx' },
};

/** A link holds one view's work, so that it gives away nothing that its sender cannot see. */
export function sharedPart(state: State, view: View): object {
  return { [view]: state[view], config: state.config };
}

/** Checks a link's state as far as the page reads it. The core checks the scenario. */
export function receivedPart(shared: unknown, view: View): Partial<State> {
  const { guard, session, input, config = '' } = Object(shared) as Partial<State>;
  if (isText(config)) {
    const work = { ...BLANK, ...guard };
    if (view === 'guard' && guard && isGuardWork(work)) return { config, guard: work };
    if (view === 'session' && session && isSessionWork(session)) return { config, session };
    if (view === 'input' && isText(input)) return { config, input };
  }
  throw new Error(DAMAGED);
}

/** Shows a link's work, and loses none of the user's. */
export function withReceived(state: State, part: Partial<State>): State {
  const next = { ...state, ...part };
  if (part.guard) next.ownGuards = withVersion(GUARD_WORKS, state.ownGuards, part.guard);
  if (part.session) next.ownSessions = withVersion(SESSION_WORKS, state.ownSessions, part.session);
  for (const key of ['input', 'config'] as const) {
    if (state[key] && state[key] !== next[key]) next.displaced = { [key]: state[key], ...next.displaced };
  }
  return next;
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
