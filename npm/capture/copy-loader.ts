import type { Page, ShortfallCause } from '#wasm/tools';

import { within } from '../browser/deadline.js';
import { GuardedTab } from '../browser/guarded-tab.js';
import { briefCause } from '../browser/problem.js';
import { ask } from '../browser/script.js';
import { ANSWER_MS, settle } from '../browser/settle.js';
import { DEFAULT_VIEWPORT, type Tab } from '../browser/tab.js';
import { traced } from '../browser/tracing.js';
import { Visit } from '../browser/visit.js';

/** Why there is no copy to operate. */
export class NoCopy extends Error {
  constructor(readonly shortfall: ShortfallCause) {
    super(shortfall.kind);
  }
}

/** How a page was reached. */
export type Approach = Pick<Page, 'steps' | 'viewport' | 'colorScheme'>;

interface Options {
  /** Whether the copy will do. */
  accepts?: (copy: Visit) => Promise<boolean>;
  /** Somebody holds the tab, so it may not be replaced. */
  keepsTab?: boolean;
  /** The toasts to keep on the screen, by their texts. */
  toasts?: string[];
}

/** A new context costs a process, so each tab keeps its own for page after page. */
const guardedTabs = new WeakMap<Tab, Promise<GuardedTab | undefined>>();

/** One that is under way. */
interface Load {
  guard: GuardedTab;
  approach: Approach;
  navigation: Promise<void>;
  isEarly?: boolean;
}

/** Loads the page at which a visit has arrived once more, in a tab that can send nothing. */
export class CopyLoader {
  guard: GuardedTab | undefined;
  /** Absent while the tab shows nothing of use. */
  copy: Visit | undefined;
  #isSpare = false;
  #early: Promise<Load | undefined> | undefined;

  constructor(readonly original: Visit) {}

  /** Starts on the first copy as the page itself starts to load. A failure is met again, and reported, by `load`. */
  prepare(approach: Approach): void {
    const { tab } = this.original;
    // A sign-in is handed on only as the first load has left it.
    if (!tab.signedIn && !guardedTabs.has(tab))
      guardedTabs.set(
        tab,
        GuardedTab.beside(tab).catch(() => undefined),
      );
    // While the page took its steps, the copy's polls would use up the answers that follow them.
    if (!approach.steps?.length) this.#early = this.#beginEarly(approach).catch(() => undefined);
  }

  async load(approach: Approach, options: Options = {}): Promise<Visit> {
    const early = await this.#endEarly((its) => its.colorScheme === approach.colorScheme && !options.toasts);
    const inEarly = early && (await this.#arrive(early, options));
    if (inEarly) return inEarly;
    await this.release();
    const kept = await guardedTabs.get(this.original.tab);
    // A gatherer that has its page loaded again goes on in the same tab.
    const isFit = kept && !early && (kept === this.guard || !kept.isWornOut);
    const inKept = isFit && (await kept.tab.reclaim()) && (await this.#loadIn(kept, approach, options));
    if (inKept) return inKept;
    // Operating an earlier page may have left something in the storage that a reset keeps.
    if (options.keepsTab && this.guard && !this.guard.tab.crashed) throw new NoCopy({ kind: 'copyDiffers' });
    await kept?.tab.close();
    const fresh = await GuardedTab.beside(this.original.tab).catch((error: unknown) => {
      throw new NoCopy({ kind: 'unguarded', error: briefCause(error) });
    });
    guardedTabs.set(this.original.tab, Promise.resolve(fresh));
    const inFresh = await this.#loadIn(fresh, approach, options);
    if (!inFresh) throw new NoCopy({ kind: 'copyDiffers' });
    return inFresh;
  }

  /** Keeps the copy, whose look as it loaded has been noted, for `takeSpare`. */
  async spare(): Promise<void> {
    await ask((this.copy as Visit).tab.page.mainFrame(), 'stopClocks');
    this.#isSpare = true;
  }

  /** Whether the copy that was kept is now as a new load would leave it. */
  async takeSpare({ viewport }: Approach): Promise<boolean> {
    const tab = this.#isSpare && this.copy?.tab;
    this.#isSpare = false;
    if (!tab || tab.crashed || this.guard?.hasLackedAnswer) return false;
    await tab.resize(viewport ?? DEFAULT_VIEWPORT);
    await ask(tab.page.mainFrame(), 'restoreAsLoaded');
    return (await settle(tab)) && !this.guard?.hasLackedAnswer && ask(tab.page.mainFrame(), 'isAsLoaded');
  }

  async release(): Promise<void> {
    await this.#endEarly(() => false);
    const tab = this.copy?.tab;
    [this.copy, this.#isSpare] = [undefined, false];
    if (!tab) return;
    await within(ANSWER_MS, tab.page.mouse.move(-1, -1)).catch(() => {});
    tab.release();
  }

  /** For a copy that has stopped answering. */
  async discard(): Promise<void> {
    this.copy = undefined;
    await this.guard?.tab.close();
  }

  async #beginEarly(approach: Approach): Promise<Load | undefined> {
    const { tab, facts, cookiesAtStart } = this.original;
    const guard = await guardedTabs.get(tab);
    if (!guard?.mayFollow || guard.isWornOut || !(await guard.tab.reclaim())) return undefined;
    await guard.rewind(cookiesAtStart);
    guard.follow();
    const navigation = guard.tab.goTo(facts.requested, approach);
    navigation.catch(() => {});
    return { guard, approach, navigation, isEarly: true };
  }

  /** Gives the early load if it can go on, and else resets its tab. */
  async #endEarly(isWanted: (approach: Approach) => boolean): Promise<Load | undefined> {
    const early = await this.#early;
    this.#early = undefined;
    if (!early || ((await early.guard.catchUp(early.navigation)) && isWanted(early.approach))) return early;
    await early.guard.abandon();
    return undefined;
  }

  async #loadIn(guard: GuardedTab, approach: Approach, options: Options): Promise<Visit | undefined> {
    const { facts, cookiesAtStart } = this.original;
    await guard.rewind(cookiesAtStart);
    return this.#arrive({ guard, approach, navigation: guard.tab.goTo(facts.requested, approach) }, options);
  }

  async #arrive(load: Load, { accepts, toasts }: Options): Promise<Visit | undefined> {
    const { guard, approach, navigation, isEarly } = load;
    const { facts, ignore, secrets } = this.original;
    const { steps = [] } = approach;
    const copy = new Visit(guard.tab, { requested: facts.requested, hasSteps: steps.length > 0 }, ignore, secrets);
    [this.guard, copy.heldToasts] = [guard, toasts];
    await traced(isEarly ? 'finishing an early copy' : 'loading a copy', () => copy.arriveBy(navigation));
    await copy.reachState(steps);
    if (copy.judge().notScanned) return void guard.tab.release();
    if (steps.length > 0) await guard.tab.page.mouse.move(-1, -1);
    if (toasts) await ask(guard.tab.page.mainFrame(), 'stopClocks');
    await ask(guard.tab.page.mainFrame(), 'holdStill');
    await guard.beginOperating();
    if (accepts && !(await accepts(copy))) return void guard.tab.release();
    return (this.copy = copy);
  }
}
