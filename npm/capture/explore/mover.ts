import type { ClickResult, ColorScheme, Move, Obstacle, Opener, Page, TriggerList } from '#wasm/tools';

import type { Forwarder } from '../../browser/forwarder.js';
import { ask, askAll } from '../../browser/script.js';
import { settle } from '../../browser/settle.js';
import { NARROW } from '../../browser/tab.js';
import type { Visit } from '../../browser/visit.js';
import { machine } from '../../core/machine.js';
import { core } from '../../core/tools.js';
import type { Sources } from '../../sources/sources.js';

/** A view that shows something of its own counts as `opened`. */
export type MoveResult = ClickResult;

interface Settings {
  root: string;
  page: Page;
  files: string[];
  sources: Sources;
  /** The state is looked at again, after a fix that may have changed what only a narrow window shows. */
  isReplay: boolean;
}

type Made = MoveResult | { obstacle: Obstacle };

export function otherScheme({ colorScheme }: Pick<Page, 'colorScheme'>): ColorScheme {
  return colorScheme === 'dark' ? 'light' : 'dark';
}

export const GONE = { obstacle: { kind: 'gone' } } as const;

/** Makes one move in a guarded copy, and leaves in the copy's facts how the page took it. */
export class Mover {
  /** The page asks for the scheme only as it loads. */
  needsDarkLoad = false;

  constructor(
    readonly forwarder: Forwarder,
    readonly settings: Settings,
  ) {}

  /** Makes the last of the moves. */
  async make(copy: Visit, moves: Move[]): Promise<Made> {
    const [move, frame] = [moves.at(-1) as Move, copy.tab.page.mainFrame()];
    switch (move.kind) {
      case 'click':
        return this.#click(copy, move.opener, moves.slice(0, -1));
      case 'narrow':
        await ask(frame, 'beginMove');
        await this.#watch(copy, false, () => copy.tab.resize(NARROW));
        return (await ask(frame, 'endResize', copy.ignore, this.settings.isReplay)) ? 'opened' : 'nothing';
      case 'dark':
        return this.#darken(copy, move.switch);
      case 'toast':
        await this.#watch(copy, false, () => Promise.resolve());
        return (await ask(frame, 'enterToast')) ? 'opened' : 'nothing';
    }
  }

  /** Those of the state that these moves have led to, the likeliest first. */
  async openers(copy: Visit, moves: Move[]): Promise<Opener[]> {
    return core().listOpeners(machine, await this.#triggers(copy, moves));
  }

  async #click(copy: Visit, opener: Opener, before: Move[]): Promise<Made> {
    const { page } = copy.tab;
    const frame = page.mainFrame();
    const findAgain = async () => {
      const moved = core().findOpener(machine, await this.#triggers(copy, before), opener);
      return moved && ask(frame, 'findTrigger', moved);
    };
    const found = (await ask(frame, 'findTrigger', opener)) ?? (await findAgain());
    if (!found) return GONE;
    if (found.hasScrolled) await settle(copy.tab);
    const point = await ask(frame, 'beginClick');
    if (!point) return { obstacle: { kind: 'covered' } };
    await this.#watch(copy, opener.followsAction, async () => {
      await page.mouse.click(point.x, point.y);
      if (!point.staysOn) await page.mouse.move(-1, -1);
    });
    // `history.back()` cannot be cancelled.
    if (!page.url().startsWith(`${copy.tab.origin}/`)) return 'elsewhere';
    await copy.noteRevealed();
    const result = core().judgeClick(await ask(frame, 'endClick', copy.ignore));
    if (result !== 'opened') await ask(frame, 'keepOnlyOpener');
    return result;
  }

  async #darken(copy: Visit, clicks: Opener[]): Promise<Made> {
    const { tab } = copy;
    const frame = tab.page.mainFrame();
    const facts = { ...copy.facts };
    if (clicks.length > 0) {
      const moves: Move[] = [];
      let result: Made = 'nothing';
      for (const opener of clicks) {
        result = await this.#click(copy, opener, moves);
        if (typeof result !== 'string') return result;
        moves.push({ kind: 'click', opener });
      }
      if (result !== 'darkScheme') return GONE;
      if (clicks.length > 1) await tab.page.keyboard.press('Escape');
      await ask(frame, 'dropFocus');
      await settle(tab);
    } else {
      await ask(frame, 'beginStep');
      await this.#watch(copy, false, () => tab.prefer(otherScheme(this.settings.page)));
    }
    await askAll(frame, ['returnTo', 0], ['enterWholePage']);
    Object.assign(copy.facts, { afterSteps: facts.hasSteps && facts.afterSteps, heldRequests: [] });
    return 'opened';
  }

  async #watch(copy: Visit, followsAction: boolean, act: () => Promise<unknown>): Promise<void> {
    const { tab } = copy;
    let hasSettled = true;
    tab.traffic.forgetTrouble();
    const heldRequests = await this.forwarder.during(followsAction, async () => {
      await act();
      hasSettled = await settle(tab);
    });
    await ask(tab.page.mainFrame(), 'stopClocks');
    await copy.note(hasSettled);
    // These are the page's own matter, and say nothing of what a move adds.
    const content = copy.facts.content && { ...copy.facts.content, inertRoot: undefined };
    const ofPage = { content, endless: false, tooLong: false, hasClosedRoot: false };
    Object.assign(copy.facts, { ...ofPage, afterSteps: true, heldRequests });
  }

  async #triggers(copy: Visit, moves: Move[]): Promise<TriggerList> {
    const { root, page, files, sources } = this.settings;
    const { triggers, traces } = await ask(copy.tab.page.mainFrame(), 'listTriggers', copy.ignore);
    const traced = await sources.trace(traces);
    const placed = triggers.map(async ({ chain, name = '', ...trigger }) => ({
      ...trigger,
      ...copy.secrets.mask({ name: name.toWellFormed() }),
      sites: await traced.sitesOf(chain),
    }));
    return { root, page, files, moves, triggers: await Promise.all(placed) };
  }
}
