import type { Frame } from 'playwright-core';

import type { Move, Obstacle } from '#wasm/tools';

import { ask, askAll } from '../../browser/script.js';
import { settle } from '../../browser/settle.js';
import { DEFAULT_VIEWPORT, NARROW } from '../../browser/tab.js';
import type { Visit } from '../../browser/visit.js';
import type { Approach, CopyLoader } from '../copy-loader.js';
import { GONE, type MoveResult, type Mover, otherScheme } from './mover.js';

/** A state on the way to the one that the copy shows. */
interface Level {
  move?: Move;
  result: MoveResult;
  /** How what it adds looked. */
  print: string;
}

export type Arrived = { result: MoveResult; isRemade: boolean } | { obstacle: Obstacle };

/**
 * Brings the guarded copy into a state. Loading a page costs as much as ten clicks, so the last clicks are undone where
 * that works. What they leave behind, such as another order of the rows, stays unless it gets in the way.
 */
export class StateNavigator {
  #levels: Level[] = [];
  /** How each state looked at first, by its moves. */
  readonly #firstPrints = new Map<string, string>();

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
    const startAgain = () => (this.spend(), this.reach(moves));
    const isRemade = isFresh || this.#levels.length <= moves.length;
    for (let depth = this.#levels.length - 1; depth < moves.length; depth++) {
      const [move, way] = [moves[depth] as Move, moves.slice(0, depth + 1)];
      const result = await this.mover.make(this.copy, way);
      if (typeof result !== 'string') {
        const mayBeHindered = !isFresh && (await ask(this.frame, 'printOfState', 0)) !== this.#levels[0]?.print;
        if (move.kind === 'dark') this.spend();
        return mayBeHindered ? startAgain() : result;
      }
      const print = result === 'elsewhere' ? '' : await ask(this.frame, 'printOfState', depth + 1);
      // A form may remember its errors.
      if (!isFresh && (this.#firstPrints.get(keyOf(way)) ?? print) !== print) return startAgain();
      this.#firstPrints.set(keyOf(way), print);
      this.#levels.push({ move, result, print });
      if (result !== 'opened' && move.kind === 'click' && depth < moves.length - 1)
        return isFresh ? GONE : startAgain();
    }
    return { result: (this.#levels.at(-1) as Level).result, isRemade };
  }

  async #load(moves: Move[]): Promise<void> {
    const isDark = moves.some((move) => move.kind === 'dark' && move.switch.length === 0) && this.mover.needsDarkLoad;
    const toasts = moves.some(({ kind }) => kind === 'toast') ? this.toasts : undefined;
    const approach = isDark ? { ...this.approach, colorScheme: otherScheme(this.approach) } : this.approach;
    const hasCopy = !isDark && !toasts && (await this.loader.takeSpare(approach).catch(() => false));
    if (!hasCopy) await this.loader.load(approach, { toasts });
    if (this.loader.guard) this.loader.guard.forwarder = this.mover.forwarder;
    const [, print] = await askAll(this.frame, ['stopClocks'], ['printOfState', 0]);
    this.#levels = [{ result: 'opened', print }];
  }

  /** Whether the copy now shows a state on the way to these moves. */
  async #goBack(moves: Move[]): Promise<boolean> {
    const made = this.#levels.flatMap(({ move }) => move ?? []);
    const parting = made.findIndex((move, at) => move !== moves[at]);
    const shared = parting < 0 ? made.length : parting;
    const [kept, undone, coming] = [made.slice(0, shared), made.slice(shared), moves.slice(shared)];
    const has = (some: Move[], kind: Move['kind']) => some.some((move) => move.kind === kind);
    const isLasting = has(undone, 'toast') || has(undone, 'dark') || this.#levels.at(-1)?.result === 'darkScheme';
    const needsLoad = has(coming, 'toast') || (has(coming, 'dark') && this.mover.needsDarkLoad);
    if (this.#levels.length === 0 || !this.loader.copy || isLasting || needsLoad) return false;

    const { tab } = this.copy;
    if (!tab.page.url().startsWith(`${tab.origin}/`)) return false;
    if (await tab.resize(has(kept, 'narrow') ? NARROW : (this.approach.viewport ?? DEFAULT_VIEWPORT)))
      await settle(tab);
    // No undo takes a view back.
    const floor = kept.findLastIndex(({ kind }) => kind !== 'click') + 1;
    for (let depth = this.#levels.length - 1; depth >= floor; depth--) {
      // A state that is to be scanned, or viewed in another way, must be just as it was.
      const mayDiffer = depth < moves.length && (moves[depth]?.kind === 'click' || (depth === 0 && moves.length > 1));
      const { print } = this.#levels[depth] as Level;
      if (depth <= shared && (await ask(this.frame, 'returnIfShown', depth, print, mayDiffer))) {
        this.#levels.length = depth + 1;
        return true;
      }
      if (depth === floor || !(await this.#undo(depth))) break;
    }
    return false;
  }

  /** Whether nothing that the move to this depth has brought is in the way any more. */
  async #undo(depth: number): Promise<boolean> {
    const { tab, ignore } = this.copy;
    const { keyboard, mouse } = tab.page;
    const { move, result } = this.#levels[depth] as Level;
    const after = async (act: Promise<unknown>) => {
      await act;
      await mouse.move(-1, -1);
      await settle(tab);
      await ask(this.frame, 'dropFocus');
    };
    const floats = () => ask(this.frame, 'floatsOverPage', depth);
    if (await ask(this.frame, 'endToasts')) await after(ask(this.frame, 'beginStep'));
    if (move?.kind !== 'click' || result === 'nothing') return true;
    if (result === 'elsewhere') return (await after(ask(this.frame, 'goBack')), ask(this.frame, 'isOnRouteOfPage'));
    if (await floats()) await after(keyboard.press('Escape'));
    const point = await ask(this.frame, 'pointToUndo', depth, ignore);
    if (point) await after(mouse.click(point.x, point.y));
    return !(await floats());
  }
}

function keyOf(moves: Move[]): string {
  return moves.map((move) => (move.kind === 'click' ? move.opener.key : move.kind)).join();
}
