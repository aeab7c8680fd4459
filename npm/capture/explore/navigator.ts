import type { Frame } from 'playwright-core';

import type { Move, Obstacle } from '#wasm/tools';

import { ask } from '../../browser/script.js';
import { settle } from '../../browser/settle.js';
import { DEFAULT_VIEWPORT, NARROW } from '../../browser/tab.js';
import type { Visit } from '../../browser/visit.js';
import type { Approach, CopyLoader } from '../copy-loader.js';
import { GONE, type MoveResult, type Mover } from './mover.js';

/** A state on the way to the one that the copy shows. */
interface Level {
  move?: Move;
  result: MoveResult;
  /** How the screen has looked in it. */
  prints: Set<string>;
}

export type Arrived = { result: MoveResult; isRemade: boolean } | { obstacle: Obstacle };

/** Brings the guarded copy into a state: by undoing the last clicks where that works, and else by loading it again. */
export class Navigator {
  #levels: Level[] = [];
  /** How each state looked at first, by its moves. */
  readonly #firstPrints = new Map<string, string>();
  /** A control that changes something was clicked, and its timers may still ask for that. */
  #hasActed = false;

  constructor(
    readonly loader: CopyLoader,
    readonly mover: Mover,
    readonly approach: Approach,
    readonly toasts: string[],
  ) {}

  get copy(): Visit {
    return this.loader.copy as Visit;
  }

  get frame(): Frame {
    return this.copy.tab.page.mainFrame();
  }

  /** The next state starts from a new load. */
  spend(): void {
    this.#levels = [];
  }

  async reach(moves: Move[]): Promise<Arrived> {
    const isFresh = !(await this.#goBack(moves));
    if (isFresh) await this.#load(moves);
    const isRemade = isFresh || this.#levels.length <= moves.length;
    let result = this.#levels.at(-1)?.result ?? 'nothing';
    for (let depth = this.#levels.length - 1; depth < moves.length; depth++) {
      const [move, way] = [moves[depth] as Move, moves.slice(0, depth + 1)];
      this.#hasActed ||= move.kind === 'click' && move.opener.acts;
      const made = await this.mover.make(this.copy, way, this.#hasActed, (print) =>
        this.#levels[depth]?.prints.add(print),
      );
      if (typeof made !== 'string') return move.kind === 'dark' ? (this.spend(), made) : made;
      if (made === 'elsewhere' || made === 'darkScheme') {
        this.spend();
        return depth === moves.length - 1 ? { result: made, isRemade } : GONE;
      }
      const [print, key] = [await ask(this.frame, 'printOfScreen'), keyOf(way)];
      // An undo brings back only what shows. A form may remember its errors.
      if (!isFresh && (this.#firstPrints.get(key) ?? print) !== print) return (this.spend(), this.reach(moves));
      this.#firstPrints.set(key, print);
      this.#levels.push({ move, result: (result = made), prints: new Set([print]) });
    }
    return { result, isRemade };
  }

  async #load(moves: Move[]): Promise<void> {
    const isDark = moves.some((move) => move.kind === 'dark' && move.switch.length === 0) && this.mover.needsDarkLoad;
    const toasts = moves.some(({ kind }) => kind === 'toast') ? this.toasts : undefined;
    await this.loader.load(isDark ? { ...this.approach, colorScheme: 'dark' } : this.approach, { toasts });
    if (this.loader.guard) this.loader.guard.forwarder = this.mover.forwarder;
    await ask(this.frame, 'stopClocks');
    this.#levels = [{ result: 'opened', prints: new Set([await ask(this.frame, 'printOfScreen')]) }];
    this.#hasActed = false;
  }

  /** Whether the copy now shows a state on the way to these moves. */
  async #goBack(moves: Move[]): Promise<boolean> {
    const made = this.#levels.flatMap(({ move }) => move ?? []);
    const parting = made.findIndex((move, at) => move !== moves[at]);
    const shared = parting < 0 ? made.length : parting;
    const [undone, coming] = [made.slice(shared), moves.slice(shared)];
    const isHarmless = coming.some((move) => move.kind === 'click' && !move.opener.acts);
    const needsLoad =
      [...undone, ...coming].some(({ kind }) => kind === 'toast') || undone.some(({ kind }) => kind === 'dark');
    const entersDark = coming.some(({ kind }) => kind === 'dark') && (this.mover.needsDarkLoad || this.#hasActed);
    if (this.#levels.length === 0 || !this.loader.copy || needsLoad || entersDark || (this.#hasActed && isHarmless))
      return false;

    const { tab } = this.copy;
    const kept = made.slice(0, shared);
    const size = kept.some(({ kind }) => kind === 'narrow') ? NARROW : (this.approach.viewport ?? DEFAULT_VIEWPORT);
    if (await tab.resize(size)) await settle(tab);
    // No undo takes a view back.
    const floor = kept.findLastIndex(({ kind }) => kind !== 'click') + 1;
    const arrive = async () => {
      const print = await ask(this.frame, 'printOfScreen');
      const depth = this.#levels.findLastIndex(({ prints }, at) => at >= floor && at <= shared && prints.has(print));
      if (depth < 0) return false;
      this.#levels.length = depth + 1;
      await ask(this.frame, 'returnTo', depth);
      return true;
    };
    if (await arrive()) return true;
    for (const undo of this.#undos(floor)) {
      if (!(await undo())) continue;
      await tab.page.mouse.move(-1, -1);
      await settle(tab);
      if (await arrive()) return true;
      await ask(this.frame, 'dropFocus');
      if (await arrive()) return true;
    }
    return false;
  }

  /** From the last click to the first. Each says whether it did anything. */
  *#undos(floor: number): Generator<() => Promise<boolean>> {
    const { keyboard, mouse } = this.copy.tab.page;
    for (let depth = this.#levels.length - 1; depth > floor; depth--) {
      const { move, result } = this.#levels[depth] as Level;
      if (move?.kind !== 'click') continue;
      const escape = async () => {
        if (result !== 'opened' || !(await ask(this.frame, 'mayCloseByKey', depth))) return false;
        await keyboard.press('Escape');
        return true;
      };
      yield escape;
      yield async () => {
        const point = move.opener.submits ? undefined : await ask(this.frame, 'pointToUndo', depth, this.copy.ignore);
        if (point) await mouse.click(point.x, point.y);
        return point !== undefined;
      };
    }
  }
}

function keyOf(moves: Move[]): string {
  return moves.map((move) => (move.kind === 'click' ? move.opener.key : move.kind)).join();
}
