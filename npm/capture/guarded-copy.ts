import { setTimeout as sleep } from 'node:timers/promises';

import { ask } from '../browser/script.js';
import type { Tab } from '../browser/tab.js';
import type { Visit } from '../browser/visit.js';
import type { ElementPath } from '../probe/handles.js';
import type { Approach, CopyLoader } from './copy-loader.js';
import type { Operable } from './facts.js';

/** Settling waits for no interval, so one of the two pages may be a control ahead of the other for a while. */
const [LOOKS, LOOK_AGAIN_MS] = [8, 400];

/** The state at which a visit has arrived, once more in a tab that can send nothing, with the same controls. */
export class GuardedCopy implements Operable {
  hasChanged = false;
  #paths: ElementPath[] = [];
  /** The controls that both pages had when their elements were pinned. */
  #print: string | undefined;
  #shown = 0;
  #maySpare = false;

  constructor(
    readonly loader: CopyLoader,
    readonly approach: Approach,
    /** The page's states are looked for next, in this copy if it is still fit for that. */
    readonly isPassedOn: boolean,
  ) {}

  get original(): Visit {
    return this.loader.original;
  }

  async ready(): Promise<Tab> {
    const tab = this.loader.copy?.tab;
    const isAsLoaded =
      tab && !this.hasChanged && (await countShown(tab)) === this.#shown && (await this.#isLikeOriginal(tab));
    return isAsLoaded ? tab : this.reload();
  }

  async reload(): Promise<Tab> {
    await this.#keepPaths();
    const accepts = async ({ tab }: Visit) => {
      this.#print = undefined;
      for (let looks = 1; !(await this.#isLikeOriginal(tab)); looks++) {
        if (looks === LOOKS) return false;
        await sleep(LOOK_AGAIN_MS);
      }
      return true;
    };
    const { tab } = await this.loader.load(this.approach, { accepts, keepsTab: this.#paths.length > 0 });
    await ask(tab.page.mainFrame(), 'adoptHandles', this.#paths);
    [this.hasChanged, this.#shown] = [false, await countShown(tab)];
    // A sandboxed page has no storage to note, and is then loaded again.
    this.#maySpare = this.isPassedOn && (await ask(tab.page.mainFrame(), 'noteAsLoaded').catch(() => false));
    return tab;
  }

  async release(): Promise<ElementPath[]> {
    await this.#keepPaths();
    const release = () => this.loader.release();
    await (this.#maySpare && this.loader.copy && !this.hasChanged ? this.loader.spare().catch(release) : release());
    return this.#paths;
  }

  discard(): Promise<void> {
    return this.loader.discard();
  }

  /** What a stream has sent to the original never reaches the copy. */
  async lacksText(): Promise<boolean> {
    const count = ({ tab }: Visit) => ask(tab.page.mainFrame(), 'countTexts', this.original.ignore);
    return (await count(this.loader.copy as Visit)) < (await count(this.original));
  }

  async #keepPaths(): Promise<void> {
    const frame = this.loader.copy?.tab.page.mainFrame();
    if (frame) this.#paths = await ask(frame, 'handlePaths').catch(() => this.#paths);
  }

  async #isLikeOriginal(copy: Tab): Promise<boolean> {
    const frames = [this.original.tab, copy].map(({ page }) => page.mainFrame());
    const [print, ofCopy] = await Promise.all(frames.map((frame) => ask(frame, 'controlPaths', this.original.ignore)));
    if (print !== ofCopy) return false;
    if (print !== this.#print) await Promise.all(frames.map((frame) => ask(frame, 'pinElements')));
    this.#print = print;
    return true;
  }
}

function countShown({ page }: Tab): Promise<number> {
  return ask(page.mainFrame(), 'countShown');
}
