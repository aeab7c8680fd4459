// Presses Tab through only what a state adds. That may lie in several places, and close as the focus leaves.
import type { FocusLoop, Handle, TabWalk } from '#wasm/tools';

import { ask } from '../browser/script.js';
import type { ReachedStop } from '../probe/facts/tab-walk.js';
import { findWayOut } from './focus-loop.js';
import { FocusMarks } from './focus-marks.js';
import { IDLE_KEY, type OperatedPage } from './gatherer.js';

export const MOST_PRESSES = 600;
export const MOST_STOPS = 5000;
/** A frame can hold any number of stops. After these the walk goes on behind it. */
export const MOST_PARTS = 30;

export class PartialWalk {
  readonly #reached = new Map<Handle, ReachedStop>();
  readonly #marks: FocusMarks;
  #presses = 0;

  constructor(
    readonly page: OperatedPage,
    readonly stops: Handle[],
  ) {
    this.#marks = new FocusMarks(page);
  }

  async run(): Promise<TabWalk> {
    const { frame, tab, ignore } = this.page;
    const loops: FocusLoop[] = [];
    // Libraries mark the focus only once a key has been pressed.
    if (this.stops.length > 0) await tab.page.keyboard.press(IDLE_KEY);
    let round: Handle[] | undefined;
    for (const start of this.stops) {
      if (this.#reached.has(start) || this.#presses > MOST_PRESSES) continue;
      if ((await ask(frame, 'moveFocus', start)) === start) round = (await this.#forwards()) ?? round;
    }
    if (this.#presses > MOST_PRESSES)
      this.page.fallShort({ kind: 'limit', count: this.#reached.size, of: 'Tab stops' });
    await this.#marks.measure(this.#reached.values());
    // A dialog is meant to hold the focus, and has rules of its own.
    const described = round && (await ask(frame, 'describeLoop', round, ignore));
    if (described && !described.loop.inDialog)
      loops.push(await findWayOut(this.page, described.loop, described.controls));
    await ask(frame, 'endWalk');
    return { stops: [...this.#reached.values()].map(({ stop }) => stop), loops, isPartial: true };
  }

  /** Gives the stops that it goes round, if it does not leave. */
  async #forwards(): Promise<Handle[] | undefined> {
    const { frame, tab } = this.page;
    const trail: Handle[] = [];
    for (let parts = 0; this.#presses++ < MOST_PRESSES; await tab.page.keyboard.press('Tab')) {
      const read = await ask(frame, 'readStopsOfState', MOST_STOPS);
      const [first] = read;
      if (!first) return undefined;
      if (first.hasParts && trail.at(-1) === first.stop.element) {
        if (++parts === MOST_PARTS) return undefined;
        continue;
      }
      if (trail.includes(first.stop.element)) return trail.slice(trail.indexOf(first.stop.element));
      for (const each of read) {
        trail.push(each.stop.element);
        if (!this.#reached.has(each.stop.element)) this.#reached.set(each.stop.element, each);
      }
      // The next press may close it.
      const last = trail.at(-1) as Handle;
      if (last !== this.stops.at(-1)) continue;
      await this.#marks.measure(this.#reached.values());
      if ((await ask(frame, 'moveFocus', last)) !== last) return undefined;
    }
    return undefined;
  }
}
