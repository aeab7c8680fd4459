import { setTimeout as sleep } from 'node:timers/promises';

import type { ShortfallCause, Step, Viewport } from '#wasm/tools';

import { GuardedTab } from '../browser/guarded-tab.js';
import { briefCause } from '../browser/problem.js';
import { ask } from '../browser/script.js';
import type { Tab } from '../browser/tab.js';
import { Visit } from '../browser/visit.js';
import type { ElementPath } from '../probe/handles.js';

/** Why there is no copy to operate. */
export class NoCopy extends Error {
  constructor(readonly shortfall: ShortfallCause) {
    super(shortfall.kind);
  }
}

/** How a state was reached. */
export interface Approach {
  steps?: Step[];
  viewport?: Viewport;
}

/** Settling waits for no interval, so one of the two pages may be a control ahead of the other for a while. */
const [LOOKS, LOOK_AGAIN_MS] = [8, 400];

/** A new context costs a process, so each tab keeps its own for page after page. */
const guardedTabs = new WeakMap<Tab, GuardedTab>();

/** The state at which a visit has arrived, once more in a tab that can send nothing. */
export class GuardedCopy {
  hasChanged = false;
  #guard: GuardedTab | undefined;
  #paths: ElementPath[] = [];
  #isLoaded = false;
  /** The controls that both pages had when their elements were pinned. */
  #print: string | undefined;
  #shown = 0;

  constructor(
    readonly original: Visit,
    readonly approach: Approach,
  ) {}

  /** Loads the state, unless the copy still shows it. */
  async ready(): Promise<Tab> {
    const isAsLoaded = async () => (await this.#countShown()) === this.#shown && this.#isLikeOriginal();
    if (!this.#isLoaded || this.hasChanged || !(await isAsLoaded())) await this.reload();
    return (this.#guard as GuardedTab).tab;
  }

  async reload(): Promise<void> {
    await this.release();
    const kept = guardedTabs.get(this.original.tab);
    if (kept && (await kept.tab.reclaim()) && (await this.#load(kept))) return;
    // Operating an earlier page may have left something in the storage that a reset keeps. A gatherer keeps its tab.
    if (this.#guard && !this.#guard.tab.crashed && this.#paths.length > 0) throw new NoCopy({ kind: 'copyDiffers' });
    await kept?.tab.close();
    const fresh = await GuardedTab.beside(this.original.tab).catch((error: unknown) => {
      throw new NoCopy({ kind: 'unguarded', error: briefCause(error) });
    });
    guardedTabs.set(this.original.tab, fresh);
    if (!(await this.#load(fresh))) throw new NoCopy({ kind: 'copyDiffers' });
  }

  /** Gives the path of each handle that the facts name. */
  async release(): Promise<ElementPath[]> {
    if (this.#guard && this.#isLoaded) {
      this.#isLoaded = false;
      this.#paths = await ask(this.#guard.tab.page.mainFrame(), 'handlePaths').catch(() => this.#paths);
      await this.#guard.tab.page.mouse.move(-1, -1).catch(() => {});
      this.#guard.tab.release();
    }
    return this.#paths;
  }

  /** For a copy that has stopped answering. */
  async discard(): Promise<void> {
    this.#isLoaded = false;
    await this.#guard?.tab.close();
  }

  async #load(guard: GuardedTab): Promise<boolean> {
    const { facts, ignore, secrets, cookiesAtStart } = this.original;
    const { steps = [], viewport } = this.approach;
    const visit = new Visit(guard.tab, { requested: facts.requested, hasSteps: steps.length > 0 }, ignore, secrets);
    this.#guard = guard;
    await guard.rewind(cookiesAtStart);
    await visit.load(viewport);
    await visit.reachState(steps);
    if (visit.judge().notScanned) return (guard.tab.release(), false);
    const frame = guard.tab.page.mainFrame();
    if (steps.length > 0) await guard.tab.page.mouse.move(-1, -1);
    await ask(frame, 'holdStill');
    await guard.beginOperating();
    this.#print = undefined;
    for (let looks = 1; !(await this.#isLikeOriginal()); looks++) {
      if (looks === LOOKS) return (guard.tab.release(), false);
      await sleep(LOOK_AGAIN_MS);
    }
    await ask(frame, 'adoptHandles', this.#paths);
    [this.#isLoaded, this.hasChanged, this.#shown] = [true, false, await this.#countShown()];
    return true;
  }

  /** What a stream has sent to the original never reaches the copy. */
  async lacksText(): Promise<boolean> {
    const count = (tab: Tab) => ask(tab.page.mainFrame(), 'countTexts', this.original.ignore);
    return (await count((this.#guard as GuardedTab).tab)) < (await count(this.original.tab));
  }

  #countShown(): Promise<number> {
    return ask((this.#guard as GuardedTab).tab.page.mainFrame(), 'countShown');
  }

  async #isLikeOriginal(): Promise<boolean> {
    const frames = [this.original.tab, (this.#guard as GuardedTab).tab].map(({ page }) => page.mainFrame());
    const [print, ofCopy] = await Promise.all(frames.map((frame) => ask(frame, 'controlPaths', this.original.ignore)));
    if (print !== ofCopy) return false;
    if (print !== this.#print) await Promise.all(frames.map((frame) => ask(frame, 'pinElements')));
    this.#print = print;
    return true;
  }
}
