import type { Exploration, Move, Obstacle, Opener, ReachedState, RuleSubset } from '#wasm/tools';

import { ask, askAll } from '../../browser/script.js';
import { NARROW } from '../../browser/tab.js';
import type { PageTurn } from './ledger.js';
import { GONE } from './mover.js';
import type { Attempt, StateScanner } from './state-scanner.js';

const ON_PAGE = { kind: 'limit', count: 40, of: 'openers on a page' } as const;
const IN_STATE = { kind: 'limit', count: 15, of: 'openers in a state' } as const;
const INNER = { kind: 'limit', count: 100, of: 'second clicks on a page' } as const;
const IN_DEPTH = { kind: 'limit', count: 2, of: 'clicks in a row' } as const;
const NARROW_VIEW: Move = { kind: 'narrow' };
const BY_SYSTEM: Move = { kind: 'dark', switch: [] };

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
    readonly turn: PageTurn,
  ) {}

  async run(): Promise<Findings> {
    const { original, request } = this.scanner;
    const { restraint } = request.statePlan;
    const openers = restraint === 'switchedOff' ? undefined : await this.#lookAtPage(!restraint);
    if (restraint && this.scanner.wanted.focus) await this.#noteUnclicked();
    if (openers) await this.#openAll(openers.wide, openers.narrow);
    this.turn.hasExplored(this.#toDark);
    const dark = openers && (await (request.colorScheme ? this.#findOtherScheme() : this.#viewInDark(openers.wide)));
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
    const attempt = await this.scanner.inState([], async () => {
      const controls = await ask(navigator.frame, 'countControls', original.ignore);
      return { wide: await list([]), lacksControls: controls < original.controls };
    });
    const page = this.#orNoteObstacle([], attempt);
    if (!page) return undefined;
    if (page.lacksControls) this.#unreached.push({ moves: [], cause: { kind: 'copyDiffers' } });
    const narrow = this.#hasNarrowView ? await this.#visit([NARROW_VIEW], { listsOpeners: mayClick }) : undefined;
    return { wide: page.wide, narrow: narrow?.openers ?? [] };
  }

  /** Where nothing may be clicked, a file with a trigger has not been seen whole. */
  async #noteUnclicked(): Promise<void> {
    const { navigator, original } = this.scanner;
    for (const opener of await navigator.mover.openers(original, []))
      this.#unreached.push({ moves: [clickOn(opener)], cause: { kind: 'notAllowed' } });
  }

  async #openAll(wide: Opener[], narrow: Opener[]): Promise<void> {
    // A narrow window has few openers of its own, and one of them is the way to the whole navigation.
    const { taken, beyond } = await this.turn.choose(
      [...narrow.slice(0, IN_STATE.count), ...wide, ...narrow.slice(IN_STATE.count)],
      ON_PAGE.count,
    );
    const movesTo = (opener: Opener) => [...(narrow.includes(opener) ? [NARROW_VIEW] : []), clickOn(opener)];
    this.#tried = taken.filter(({ isShared, isCovered }) => isShared && !isCovered).map(({ key }) => key);
    this.#unreached.push(...beyond.map((opener) => ({ moves: movesTo(opener), cause: ON_PAGE })));
    for (const opener of taken) await this.#open(movesTo(opener));
    const toNavigation = taken.filter((opener) => opener.mayOpenNavigation && !narrow.includes(opener));
    const known = new Set(wide.map(({ name }) => name));
    for (const opener of this.#hasNarrowView ? toNavigation : [])
      await this.#open([NARROW_VIEW, clickOn(opener)], known);
  }

  /** With `known`, the opener was tried in the wide window too, and so were those of these names. */
  async #open(moves: Move[], known?: Set<string>): Promise<void> {
    const clicks = clicksOf(moves);
    if (clicks.at(-1)?.isCovered) return void this.#unreached.push({ moves, cause: { kind: 'covered' } });
    const visited = await this.#visit(moves, { listsOpeners: true, mayBeAbsent: known !== undefined });
    if (!visited) return;
    if (visited.mayNarrow && this.#hasNarrowView && !moves.includes(NARROW_VIEW))
      await this.#visit([...moves, NARROW_VIEW]);
    const openers = (visited.openers ?? []).filter(({ name }) => !known?.has(name));
    for (const [index, opener] of openers.entries()) {
      const [inner, limit] = [[...moves, clickOn(opener)], this.#limitAt(clicks.length, index)];
      if (!limit) await this.#open(inner);
      // The buttons of a dialog that save or delete would make up most of the list.
      else if (limit !== IN_DEPTH || (opener.mayOpenPart && !opener.isAction))
        this.#unreached.push({ moves: inner, cause: limit });
    }
  }

  #limitAt(depth: number, index: number): Obstacle | undefined {
    if (depth >= IN_DEPTH.count) return IN_DEPTH;
    if (index >= IN_STATE.count) return IN_STATE;
    return this.#innerClicks++ < INNER.count ? undefined : INNER;
  }

  /** Scans the state, if the last move leads to one. */
  async #visit(moves: Move[], { listsOpeners = false, mayBeAbsent = false } = {}) {
    const { scanner } = this;
    if (scanner.wanted.signal?.aborted) return undefined;
    const last = moves.at(-1) as Move;
    const visited = await scanner.inState(moves, async (result): Promise<Attempt<Onward>> => {
      if (result === 'darkScheme' && !moves.includes(NARROW_VIEW)) this.#toDark ??= clicksOf(moves);
      if (result === 'nothing' && last === NARROW_VIEW) this.#states.push(scanner.blank(moves));
      // A row may lead to its record as a link would.
      if (result === 'elsewhere' && last.kind === 'click')
        scanner.links.push({
          url: scanner.navigator.copy.url(),
          text: last.opener.name,
          acts: last.opener.followsAction,
        });
      if (result === 'darkScheme' || result === 'elsewhere') return {};
      if (result === 'opened') return this.#scanOpened(moves, listsOpeners);
      const { isWaiting, notScanned } = scanner.navigator.copy.judge();
      if (last.kind === 'click' && isWaiting) return { obstacle: { kind: 'heldRequest' } };
      // A click that crashes the app leaves less on the page, so it does not look like one that opened something.
      if (notScanned && scanner.navigator.copy.facts.errors?.length)
        return (scanner.navigator.spend(), { obstacle: { kind: 'failed', error: notScanned } });
      const isJudged = result === 'switched' && scanner.hasRulesFor('opening') && !(await scanner.isOutOfFocus(moves));
      return isJudged ? this.#scan(moves, 'opening') : {};
    });
    const isAbsent = mayBeAbsent && 'obstacle' in visited && ['gone', 'covered'].includes(visited.obstacle.kind);
    return isAbsent ? undefined : this.#orNoteObstacle<Onward>(moves, visited);
  }

  /** Where another opener has shown the same, nothing is tried from this one. */
  async #scanOpened(moves: Move[], listsOpeners: boolean): Promise<Attempt<Onward>> {
    const { navigator } = this.scanner;
    const last = moves.at(-1) as Move;
    const [shows, addition] = await askAll(navigator.frame, ['kindOfAddition'], ['printOfAddition']);
    if (last.kind === 'click') last.opener.shows = shows;
    const print = `${moves.includes(NARROW_VIEW)} ${addition}`;
    const isNew = listsOpeners && !this.#prints.has(print);
    this.#prints.add(print);
    const openers = isNew ? await navigator.mover.openers(navigator.copy, moves) : [];
    const mayNarrow = isNew && !(await ask(navigator.frame, 'isPlacedByScript'));
    // Its files and links are still read, and its openers may lead to what is in focus.
    const isSkipped = await this.scanner.isOutOfFocus(moves);
    const scanned = await this.#scan(moves, isSkipped ? 'none' : undefined);
    if ('obstacle' in scanned) return scanned;
    if (isSkipped) return { openers };
    if (isNew && last.kind === 'click') this.#toView.push(moves);
    return { openers, mayNarrow };
  }

  async #scan(moves: Move[], subset?: RuleSubset | 'none'): Promise<Attempt<Onward>> {
    const state = await this.scanner.scan(moves, subset);
    if ('obstacle' in state) return state;
    this.#states.push(state);
    return {};
  }

  async #viewInDark(openers: Opener[]): Promise<Move | undefined> {
    const { scanner } = this;
    const dark =
      scanner.hasRulesFor('colours') && !scanner.wanted.signal?.aborted ? await this.#findDark(openers) : undefined;
    if (!dark) return undefined;
    for (const moves of [[dark], ...this.#toView.map((plain) => [dark, ...plain])]) {
      if (scanner.wanted.signal?.aborted) break;
      const attempt = await scanner.inState(moves, async (result) =>
        result === 'opened' ? scanner.scan(moves, 'colours') : GONE,
      );
      const state = this.#orNoteObstacle<ReachedState>(moves, attempt);
      if (state) this.#states.push(state);
    }
    return dark;
  }

  /** A target that names its scheme has no view of the other, but the verdict on a fix looks there. */
  async #findOtherScheme(): Promise<Move | undefined> {
    const { scanner } = this;
    const isNeeded = scanner.request.inventory && scanner.hasRulesFor('colours');
    return isNeeded && (await scanner.followsDarkScheme(BY_SYSTEM)) ? BY_SYSTEM : undefined;
  }

  async #findDark(openers: Opener[]): Promise<Move | undefined> {
    if (await this.scanner.followsDarkScheme(BY_SYSTEM)) return BY_SYSTEM;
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

function clicksOf(moves: Move[]): Opener[] {
  return moves.flatMap((move) => (move.kind === 'click' ? move.opener : []));
}

function clickOn(opener: Opener): Move {
  return { kind: 'click', opener: { ...opener } };
}
