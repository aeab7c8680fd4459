import type { Capture, GatherPlan, Move, Obstacle, PageLink, ReachedState, RuleSubset } from '#wasm/tools';

import { Unresponsive, within } from '../../browser/deadline.js';
import { Forwarder } from '../../browser/forwarder.js';
import { briefCause } from '../../browser/problem.js';
import { ask, askAll } from '../../browser/script.js';
import { traced } from '../../browser/tracing.js';
import type { Visit } from '../../browser/visit.js';
import { core } from '../../core/tools.js';
import { Sources } from '../../sources/sources.js';
import { readState } from '../capture.js';
import { type CopyLoader, NoCopy } from '../copy-loader.js';
import { operate } from '../facts.js';
import type { ExplorationRequest, PlannedCapture } from '../request.js';
import { type MoveResult, Mover } from './mover.js';
import { StateNavigator } from './navigator.js';
import { ReachedCopy } from './reached-copy.js';

/** Only for a page that hangs. */
const STATE_MS = 600_000;

export type Attempt<T> = T | { obstacle: Obstacle };

/** Reaches and scans the states of one page, one after another. What goes wrong in one is that state's alone. */
export class StateScanner {
  readonly original: Visit;
  readonly navigator: StateNavigator;
  /** Those of the states, and the addresses to which clicks have led. */
  readonly links: PageLink[] = [];
  readonly #sources: Sources;

  constructor(
    loader: CopyLoader,
    readonly request: PlannedCapture,
    readonly wanted: ExplorationRequest,
  ) {
    const [{ root }, { original }] = [request, loader];
    this.original = original;
    this.#sources = new Sources(request, original.tab);
    const settings = { root, page: wanted.page, files: wanted.files ?? [], sources: this.#sources };
    const mover = new Mover(new Forwarder(original.tab), { ...settings, isReplay: wanted.only !== undefined });
    this.navigator = new StateNavigator(loader, mover, request, original.passedToasts);
  }

  /** Does `work` in the state, if it can be reached. */
  async inState<T extends object>(moves: Move[], work: (result: MoveResult) => Promise<T>): Promise<Attempt<T>> {
    const reachAndWork = async () => {
      const arrived = await traced('clicks and undoing', () => this.navigator.reach(moves));
      return 'obstacle' in arrived ? arrived : work(arrived.result);
    };
    try {
      return await within(STATE_MS, reachAndWork());
    } catch (error) {
      if (this.original.tab.crashed) throw error;
      this.navigator.spend();
      if (error instanceof Unresponsive) await this.navigator.loader.discard();
      if (error instanceof NoCopy && error.shortfall.kind === 'copyDiffers')
        return { obstacle: { kind: 'copyDiffers' } };
      const cause = error instanceof NoCopy && 'error' in error.shortfall ? error.shortfall.error : briefCause(error);
      return {
        obstacle: { kind: 'failed', error: error instanceof Unresponsive ? 'the page stopped answering' : cause },
      };
    }
  }

  /** Of the state that the copy shows. */
  async scan(moves: Move[], subset?: RuleSubset | 'none'): Promise<Attempt<ReachedState>> {
    const { navigator, request, wanted } = this;
    const { notScanned, isWaiting } = navigator.copy.judge();
    if (notScanned) return (navigator.spend(), { obstacle: { kind: 'failed', error: notScanned } });
    const plan = this.#planFor(subset);
    const state = new ReachedCopy(navigator, moves);
    const last = moves.at(-1)?.kind;
    const arrival = last === 'click' || last === 'toast' ? 'click' : 'view';
    const operated = await operate(state, navigator.copy, plan, { arrival, isWaiting });
    await state.ready();
    await ask(navigator.frame, 'holdStill');
    const screenshots = wanted.screenshots && ((capture: Capture) => wanted.screenshots?.({ moves, capture }) ?? []);
    const inventory = request.inventory && (wanted.only ? true : ('withFindings' as const));
    const reading = { ...request, plan, screenshots, inventory, sources: this.#sources };
    const capture = await readState(navigator.copy, reading, operated);
    if (!navigator.copy.facts.afterSteps) await ask(navigator.frame, 'findModals');
    if (capture.notScanned) return { obstacle: { kind: 'failed', error: capture.notScanned } };
    this.links.push(...capture.links);
    wanted.onScanned?.();
    await wanted.focus?.onState(moves, capture);
    return { moves, capture: { ...capture, links: [], formKey: undefined } };
  }

  /** Whether the state that the copy shows has nothing to do with the files of the scan's focus. */
  async isOutOfFocus(moves: Move[]): Promise<boolean> {
    const { focus } = this.wanted;
    const isOthers = (move: Move) => move.kind !== 'click' || (move.opener.isShared && !move.opener.isEdited);
    if (!focus || moves.at(-1)?.kind !== 'click' || !moves.every(isOthers)) return false;
    const traces = await ask(this.navigator.frame, 'traceScope');
    const found = await this.#sources.trace(traces);
    return focus.skips((await Promise.all(traces.clues.map((_, clue) => found.filesOf(clue)))).flat());
  }

  /** Of a view that shows nothing of its own. */
  blank(moves: Move[]): ReachedState {
    const ran = core().rulesOfPlan(this.request.statePlan);
    return { moves, capture: { ...core().emptyCapture(), url: this.original.url(), ran } };
  }

  hasRulesFor(subset: RuleSubset): boolean {
    return this.#planFor(subset).needs.length > 0;
  }

  /** Whether the page follows the system's scheme. It is left in an unknown state. */
  async followsDarkScheme(dark: Move): Promise<boolean> {
    const colours = async (moves: Move[]) => {
      const seen = await this.inState(moves, async () => {
        const [print, hasAsked] = await askAll(this.navigator.frame, ['printOfColours'], ['hasAskedForScheme']);
        return { print, hasAsked };
      });
      return 'obstacle' in seen ? undefined : seen;
    };
    const light = await colours([]);
    const differs = async () => light !== undefined && ((await colours([dark])) ?? light).print !== light.print;
    if (await differs()) return true;
    if (!light?.hasAsked || this.navigator.mover.needsDarkLoad) return false;
    this.navigator.mover.needsDarkLoad = true;
    this.navigator.spend();
    return differs();
  }

  #planFor(subset: RuleSubset | 'none' | undefined): GatherPlan {
    if (subset === 'none') return { ...this.request.statePlan, needs: [], axeRules: [], ownRules: [] };
    return subset ? core().narrowPlan(this.request.statePlan, subset) : this.request.statePlan;
  }
}
