import type { Exploration, Move, Opener, ReachedState } from '#wasm/tools';

import { ask } from '../../browser/script.js';
import { NARROW } from '../../browser/tab.js';
import type { Turn } from './ledger.js';
import { GONE } from './mover.js';
import type { Attempt, StateScanner } from './state-scanner.js';

const MOST_ON_PAGE = 40;
const MOST_IN_STATE = 15;
const MOST_INNER = 100;
const NARROW_VIEW: Move = { kind: 'narrow' };

export interface Findings {
  states: ReachedState[];
  /** How the page enters its dark scheme, where it has one. */
  dark?: Move;
  exploration: Exploration;
}

/** What may follow from a state. */
interface Onward {
  openers?: Opener[];
  mayNarrow?: boolean;
}

/** Looks for the states of one page: what two clicks open, a toast, a narrow window and the dark scheme. */
export class Explorer {
  readonly #states: ReachedState[] = [];
  readonly #unreached: NonNullable<Exploration['unreached']> = [];
  /** What the states so far have added. */
  readonly #prints = new Set<string>();
  /** The states to look at in the dark scheme. */
  readonly #toView: Move[][] = [];
  #tried: string[] = [];
  #innerClicks = 0;
  #toDark: Opener[] | undefined;

  constructor(
    readonly scanner: StateScanner,
    readonly turn: Turn,
  ) {}

  async run(): Promise<Findings> {
    const { original, request } = this.scanner;
    const { restraint } = request.statePlan;
    const openers = restraint === 'switchedOff' ? undefined : await this.#lookAtPage(!restraint);
    if (openers) await this.#openAll(openers.wide, openers.narrow);
    this.turn.hasExplored(this.#toDark);
    const dark = openers && !request.colorScheme ? await this.#viewInDark(openers.wide) : undefined;
    if (original.passedToasts.length > 0) await this.#visit([{ kind: 'toast' }]);
    return { states: this.#states, dark, exploration: { restraint, unreached: this.#unreached, tried: this.#tried } };
  }

  get #hasNarrowView(): boolean {
    return (this.scanner.request.viewport?.width ?? Infinity) > NARROW.width;
  }

  /** Scans its narrow view, and gives the openers of both widths. Nothing where it has no copy. */
  async #lookAtPage(mayClick: boolean): Promise<{ wide: Opener[]; narrow: Opener[] } | undefined> {
    const { navigator, original } = this.scanner;
    const list = (moves: Move[]) => (mayClick ? navigator.mover.openers(navigator.copy, moves) : Promise.resolve([]));
    const attempt = await this.scanner.in([], async () => {
      const controls = await ask(navigator.frame, 'countControls', original.ignore);
      return { wide: await list([]), lacksControls: controls < original.controls };
    });
    const page = this.#orNoteObstacle([], attempt);
    if (!page) return undefined;
    if (page.lacksControls) this.#unreached.push({ moves: [], cause: { kind: 'copyDiffers' } });
    const narrow = this.#hasNarrowView ? await this.#visit([NARROW_VIEW], mayClick) : undefined;
    return { wide: page.wide, narrow: narrow?.openers ?? [] };
  }

  async #openAll(wide: Opener[], narrow: Opener[]): Promise<void> {
    // A narrow window has few openers of its own, and one of them is the way to the whole navigation.
    const { taken, beyond } = await this.turn.choose(
      [...narrow.slice(0, MOST_IN_STATE), ...wide, ...narrow.slice(MOST_IN_STATE)],
      MOST_ON_PAGE,
    );
    const movesTo = (opener: Opener) => [...(narrow.includes(opener) ? [NARROW_VIEW] : []), clickOn(opener)];
    this.#tried = taken.filter(({ isShared, isCovered }) => isShared && !isCovered).map(({ key }) => key);
    const limit = { kind: 'limit', count: MOST_ON_PAGE, of: 'openers on a page' } as const;
    this.#unreached.push(...beyond.map((opener) => ({ moves: movesTo(opener), cause: limit })));
    for (const opener of taken) await this.#open(movesTo(opener));
    const toNavigation = taken.filter((opener) => opener.mayOpenNavigation && !narrow.includes(opener));
    const known = new Set(wide.map(({ name }) => name));
    for (const opener of this.#hasNarrowView ? toNavigation : [])
      await this.#open([NARROW_VIEW, clickOn(opener)], known);
  }

  /** With `known`, the opener was tried in the wide window too, and so were those of these names. */
  async #open(moves: Move[], known?: Set<string>): Promise<void> {
    const clicks = moves.flatMap((move) => (move.kind === 'click' ? move.opener : []));
    if (clicks.at(-1)?.isCovered) return void this.#unreached.push({ moves, cause: { kind: 'covered' } });
    const visited = await this.#visit(moves, clicks.length === 1, known !== undefined);
    if (!visited) return;
    if (visited.mayNarrow && this.#hasNarrowView && !moves.includes(NARROW_VIEW))
      await this.#visit([...moves, NARROW_VIEW]);
    const openers = (visited.openers ?? []).filter(({ name }) => !known?.has(name));
    for (const [index, opener] of openers.entries()) {
      const inner = [...moves, clickOn(opener)];
      const [count, of] =
        index >= MOST_IN_STATE ? [MOST_IN_STATE, 'openers in a state'] : [MOST_INNER, 'second clicks on a page'];
      if (index < MOST_IN_STATE && this.#innerClicks++ < MOST_INNER) await this.#open(inner);
      else this.#unreached.push({ moves: inner, cause: { kind: 'limit', count, of } });
    }
  }

  /** Scans the state, if the last move leads to one. */
  async #visit(moves: Move[], listsOpeners = false, mayBeAbsent = false) {
    const { scanner } = this;
    const { navigator, wanted } = scanner;
    if (wanted.signal?.aborted) return undefined;
    const last = moves.at(-1) as Move;
    const visited = await scanner.in(moves, async (result): Promise<Attempt<Onward>> => {
      if (result === 'darkScheme' && !moves.includes(NARROW_VIEW))
        this.#toDark ??= moves.flatMap((move) => (move.kind === 'click' ? move.opener : []));
      if (result === 'nothing' && last === NARROW_VIEW) this.#states.push(scanner.blank(moves));
      if (result === 'darkScheme' || result === 'elsewhere') return {};
      const isWaiting = last.kind === 'click' && navigator.copy.judge().isWaiting;
      if (result !== 'opened' && isWaiting) return { obstacle: { kind: 'heldRequest' } };
      if (result === 'nothing' || (result === 'switched' && !scanner.hasRulesFor('opening'))) return {};

      const isOpen = result === 'opened';
      if (last.kind === 'click') last.opener.showsMore = isOpen;
      // Where another opener has shown the same, only how this one opens it is new.
      const print = isOpen
        ? `${moves.includes(NARROW_VIEW)} ${await ask(navigator.frame, 'printOfAddition')}`
        : undefined;
      const isNew = print !== undefined && (listsOpeners || last.kind === 'click') && !this.#prints.has(print);
      if (print) this.#prints.add(print);
      const openers = isNew && listsOpeners ? await navigator.mover.openers(navigator.copy, moves) : [];
      const mayNarrow = isNew && !(await ask(navigator.frame, 'isPlacedByScript'));
      const state = await scanner.scan(moves, isOpen ? undefined : 'opening');
      if ('obstacle' in state) return state;
      this.#states.push(state);
      if (isNew && last.kind === 'click') this.#toView.push(moves);
      return { openers, mayNarrow };
    });
    const isAbsent = mayBeAbsent && 'obstacle' in visited && ['gone', 'covered'].includes(visited.obstacle.kind);
    return isAbsent ? undefined : this.#orNoteObstacle<Onward>(moves, visited);
  }

  async #viewInDark(openers: Opener[]): Promise<Move | undefined> {
    const { scanner } = this;
    const dark =
      scanner.hasRulesFor('colours') && !scanner.wanted.signal?.aborted ? await this.#findDark(openers) : undefined;
    if (!dark) return undefined;
    for (const moves of [[dark], ...this.#toView.map((plain) => [dark, ...plain])]) {
      if (scanner.wanted.signal?.aborted) break;
      const attempt = await scanner.in(moves, async (result) =>
        result === 'opened' ? scanner.scan(moves, 'colours') : GONE,
      );
      const state = this.#orNoteObstacle<ReachedState>(moves, attempt);
      if (state) this.#states.push(state);
    }
    return dark;
  }

  async #findDark(openers: Opener[]): Promise<Move | undefined> {
    const bySystem: Move = { kind: 'dark', switch: [] };
    if (await this.scanner.followsDarkScheme(bySystem)) return bySystem;
    const onThisPage = ([first, ...rest]: Opener[]) => {
      const own = openers.find(({ key }) => key === first?.key);
      return own && [own, ...rest];
    };
    const clicks =
      this.#toDark ?? (openers.length > 0 ? (await this.turn.darkSwitches()).map(onThisPage).find(Boolean) : undefined);
    return clicks && { kind: 'dark', switch: clicks };
  }

  #orNoteObstacle<T extends object>(moves: Move[], attempt: Attempt<T>): T | undefined {
    if (!('obstacle' in attempt)) return attempt;
    this.#unreached.push({ moves, cause: attempt.obstacle });
    return undefined;
  }
}

function clickOn(opener: Opener): Move {
  return { kind: 'click', opener: { ...opener } };
}
