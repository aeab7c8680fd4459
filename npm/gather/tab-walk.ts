// Presses Tab from the start of the page to its end.
import type { FocusLoop, Handle, TabWalk } from '#wasm/tools';

import { ask, askAll } from '../browser/script.js';
import type { ReachedStop } from '../probe/facts/tab-walk.js';
import { findWayOut } from './focus-loop.js';
import { FocusMarks } from './focus-marks.js';
import { type Gatherer, IDLE_KEY, type OperatedPage } from './gatherer.js';
import { MOST_PARTS, MOST_PRESSES, MOST_STOPS, PartialWalk } from './partial-walk.js';

const MOST_LOOPS = 4;
/** Enough to scroll a few screens up, under whatever sticks to the top. */
const MOST_PRESSES_BACK = 80;
/** A page may take the focus away now and then. Where it always does, there is no more to reach. */
const MOST_MISSES = 5;

export const tabWalk: Gatherer<TabWalk> = {
  operates: async (page) => {
    const added = await ask(page.frame, 'beginPartialWalk', page.ignore);
    return added ? new PartialWalk(page, added).run() : new Walk(page).run();
  },
};

class Walk {
  readonly #reached = new Map<Handle, ReachedStop>();
  readonly #loops: FocusLoop[] = [];
  readonly #marks: FocusMarks;
  #presses = 0;

  constructor(readonly page: OperatedPage) {
    this.#marks = new FocusMarks(page);
  }

  async run(): Promise<TabWalk> {
    const { frame } = this.page;
    await ask(frame, 'beginWalk');
    for (let round; (round = await this.#forwards());) {
      const isPassed = await this.#getPast(round);
      if (isPassed && this.#loops.length < MOST_LOOPS) continue;
      this.page.fallShort({ kind: 'blocked' });
      break;
    }
    if (this.page.isJudged && this.#loops.length === 0 && (await ask(frame, 'hasLayers'))) await this.#backwards();
    await this.#marks.measure(this.#reached.values());
    const [vanished] = await askAll(frame, ['vanishedStops'], ['endWalk']);
    await this.#visitAfresh(vanished.filter((element) => !this.#reached.get(element)?.stop.mark));
    return { stops: [...this.#reached.values()].map(({ stop }) => stop), loops: this.#loops };
  }

  /** Gives the stops that it goes round, if it does not come to the end. */
  async #forwards(): Promise<Handle[] | undefined> {
    const { frame, tab } = this.page;
    const trail: Handle[] = [];
    let [parts, misses] = [0, 0];
    await ask(frame, 'moveFocus', 'start');
    while (this.#presses++ < MOST_PRESSES && this.#reached.size < MOST_STOPS) {
      await tab.page.keyboard.press('Tab');
      const stops = await ask(frame, 'readStops', MOST_STOPS - this.#reached.size);
      if (stops === 'end') return undefined;
      if (typeof stops === 'string') {
        if (++misses < MOST_MISSES) continue;
        // Tab does nothing at all on a page that never lets the first marker go.
        return stops === 'start' ? [] : void this.page.fallShort({ kind: 'blocked' });
      }
      const [{ stop, hasParts }] = stops as [ReachedStop];
      if (hasParts && trail.at(-1) === stop.element) {
        if (++parts % MOST_PARTS === 0) await ask(frame, 'takeOutOfOrder', [stop.element]);
        continue;
      }
      if (trail.includes(stop.element)) return trail.slice(trail.indexOf(stop.element));
      [parts, misses] = [0, 0];
      for (const each of stops) {
        trail.push(each.stop.element);
        if (!this.#reached.has(each.stop.element)) this.#reached.set(each.stop.element, each);
      }
    }
    return void this.page.fallShort({ kind: 'limit', count: this.#reached.size, of: 'Tab stops' });
  }

  /** Whether there is a way on to the rest of the page. */
  async #getPast(stops: Handle[]): Promise<boolean> {
    const { frame, ignore } = this.page;
    const { loop, controls } = await ask(frame, 'describeLoop', stops, ignore);
    // The way out of a dialog closes it.
    if (loop.inDialog) await this.#marks.measure(stops.flatMap((stop) => this.#reached.get(stop) ?? []));
    const tried = await findWayOut(this.page, loop, controls);
    this.#loops.push(tried);
    await ask(frame, 'takeOutOfOrder', stops);
    return stops.length > 0 && (!loop.inDialog || tried.wayOut !== undefined);
  }

  /** Starting at the top of the page closes a menu that steps have opened, so its controls get the focus directly. */
  async #visitAfresh(elements: Handle[]): Promise<void> {
    if (elements.length === 0) return;
    const { frame, tab } = this.page;
    await this.page.reload();
    // Libraries mark the focus only once a key has been pressed.
    await tab.page.keyboard.press(IDLE_KEY);
    for (const element of elements) {
      const stops = (await ask(frame, 'moveFocus', element)) === element ? await ask(frame, 'readStops', 0) : 'nowhere';
      if (typeof stops === 'string') continue;
      await this.#marks.measure(stops);
      for (const each of stops) this.#reached.set(element, each);
    }
    this.page.noteChange();
  }

  /** A header that sticks to the top covers a stop only on the way up. */
  async #backwards(): Promise<void> {
    const { frame, tab } = this.page;
    await ask(frame, 'moveFocus', 'end');
    for (let presses = Math.min(MOST_PRESSES_BACK, this.#reached.size); presses > 0; presses--) {
      await tab.page.keyboard.press('Shift+Tab');
      const { where, cover } = await ask(frame, 'readCover');
      if (typeof where !== 'number') return;
      const stop = this.#reached.get(where)?.stop;
      if (stop && cover !== undefined) stop.cover ??= { element: cover, backwards: true };
    }
  }
}
