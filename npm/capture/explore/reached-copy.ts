import type { Move } from '#wasm/tools';

import { ask, askAll } from '../../browser/script.js';
import type { Tab } from '../../browser/tab.js';
import type { ElementPath } from '../../probe/handles.js';
import { NoCopy } from '../copy-loader.js';
import type { Operable } from '../facts.js';
import type { StateNavigator } from './navigator.js';

/** A state that the explorer has reached. It is operated and then read in the same guarded tab. */
export class ReachedCopy implements Operable {
  hasChanged = false;
  #paths: ElementPath[] = [];
  #isPinned = false;

  constructor(
    readonly navigator: StateNavigator,
    readonly moves: Move[],
  ) {}

  async ready(): Promise<Tab> {
    if (this.#isPinned) {
      await this.release();
      const arrived = await this.navigator.reach(this.moves);
      if ('obstacle' in arrived) throw new NoCopy({ kind: 'copyDiffers' });
      if (!arrived.isRemade) return this.navigator.copy.tab;
    }
    await askAll(this.navigator.frame, ['pinElements'], ['adoptHandles', this.#paths]);
    this.#isPinned = true;
    return this.navigator.copy.tab;
  }

  reload(): Promise<Tab> {
    this.navigator.spend();
    return this.ready();
  }

  async release(): Promise<ElementPath[]> {
    if (this.navigator.loader.copy && this.#isPinned)
      this.#paths = await ask(this.navigator.frame, 'handlePaths').catch(() => this.#paths);
    return this.#paths;
  }

  discard(): Promise<void> {
    this.navigator.spend();
    return this.navigator.loader.discard();
  }

  lacksText(): Promise<boolean> {
    return Promise.resolve(false);
  }
}
