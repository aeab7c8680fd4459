// Pictures each look of stop with and without the focus. Styles alone miss a white ring, and one on another element.
import type { Area, FocusMark, Handle } from '#wasm/tools';

import { ask } from '../browser/script.js';
import { core } from '../core/tools.js';
import type { ReachedStop } from '../probe/facts/tab-walk.js';
import type { OperatedPage } from './gatherer.js';

const MOST_LOOKS = 150;
const CLOSE = { margin: 8, delay: 0 };
/** For a mark that is drawn on a neighbour, or slides in by script. */
const WIDE = { margin: 200, delay: 150 };

export class FocusMarks {
  readonly #byLook = new Map<string, FocusMark>();

  constructor(readonly page: OperatedPage) {}

  /** Fills in the mark of each stop that has none. */
  async measure(stops: Iterable<ReachedStop>): Promise<void> {
    if (!this.page.isJudged) return;
    for (const { stop, look } of stops) {
      if (stop.mark || ['embedded', 'scroller', 'sentinel'].includes(stop.kind)) continue;
      if (!this.#byLook.has(look) && this.#byLook.size >= MOST_LOOKS) {
        this.page.fallShort({ kind: 'limit', count: MOST_LOOKS, of: 'kinds of Tab stop' });
        continue;
      }
      stop.mark = this.#byLook.get(look) ?? (await this.#markOf(stop.element));
      if (stop.mark) this.#byLook.set(look, stop.mark);
    }
  }

  async #markOf(element: Handle): Promise<FocusMark | undefined> {
    const close = await this.#compare(element, CLOSE);
    return close && !core().isClearFocusMark(close) ? this.#compare(element, WIDE) : close;
  }

  async #compare(element: Handle, view: typeof CLOSE): Promise<FocusMark | undefined> {
    const { frame } = this.page;
    const focus = () => ask(frame, 'focusForPicture', element, view.margin, view.delay);
    const area = await focus();
    if (!area) return undefined;
    const focused = [await this.#picture(area)];
    if (!(await ask(frame, 'blurForPicture', view.delay))) return undefined;
    const unfocused = await this.#picture(area);
    // Further out there may be something that changes by itself.
    if (view === WIDE && unfocused !== focused[0] && (await focus())) focused.push(await this.#picture(area));
    return ask(frame, 'strongestChange', unfocused, focused);
  }

  #picture(area: Area): Promise<string> {
    return this.page.tab.picture(area, { optimizeForSpeed: true });
  }
}
