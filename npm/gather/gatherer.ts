import type { Frame } from 'playwright-core';

import type { ShortfallCause } from '#wasm/tools';

import type { Tab } from '../browser/tab.js';

/** What a page does for this key, it does for any: it notes that a keyboard is in use, or restarts an idle timer. */
export const IDLE_KEY = 'F9';

/** One state of a page, as it was loaded. */
export interface ReadPage {
  readonly frame: Frame;
  /** The config's selectors for what is not the team's own. */
  readonly ignore: string[];
  /** The page behind an open modal is part of this state, as it is unless steps opened the modal. */
  readonly behindModals?: boolean;
  /** Says that the facts cover only part of the page, so that no rule passes on the rest. */
  fallShort(cause: ShortfallCause): void;
}

/** What brought a state about. A view is the same state in a narrow window or another scheme. */
export type Arrival = 'load' | 'steps' | 'click' | 'view';

/** A copy of that state in a tab that can send nothing. */
export interface OperatedPage extends ReadPage {
  readonly tab: Tab;
  readonly arrival: Arrival;
  /** It has asked for something that was held. */
  readonly isWaiting: boolean;
  /** Enter and Space may be pressed. */
  readonly mayActivate: boolean;
  /** A rule will judge the facts. Without one, how things look is not measured. */
  readonly isJudged: boolean;
  /** It has the controls of the page as loaded, but may have less text. */
  lacksText(): Promise<boolean>;
  /** Brings the state back. Handles keep their meaning. */
  reload(): Promise<unknown>;
  /** Has it brought back for the next gatherer. Other controls, and anything left open, are noticed without this. */
  noteChange(): void;
  /** Says that nothing was done to it, which spares the next gatherer that look. */
  noteUntouched(): void;
}

/** Gives one kind of fact. One that presses a key, moves the pointer or resizes the window operates the page. */
export type Gatherer<Fact> =
  | { reads: (page: ReadPage) => Promise<Fact> }
  | { operates: (page: OperatedPage) => Promise<Fact>; appliesTo?: (arrival: Arrival) => boolean };
