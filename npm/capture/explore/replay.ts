// Reaches the states of an earlier scan again, for the verdict on a fix.
import type { Move, ReachedState, Restraint } from '#wasm/tools';

import { core } from '../../core/tools.js';
import type { WantedState } from '../request.js';
import type { Findings } from './explorer.js';
import { GONE } from './mover.js';
import type { Attempt, StateScanner } from './state-scanner.js';

/** Gives a capture for each state, in their order. One that cannot be reached was not scanned. */
export async function replay(scanner: StateScanner, wanted: WantedState[]): Promise<Findings> {
  const states: ReachedState[] = [];
  for (const { moves, subset } of wanted) {
    const state = await scanAgain(scanner, { moves, subset });
    if ('capture' in state) {
      states.push(state);
      continue;
    }
    const notScanned = core().describeObstacle(scanner.original.secrets.mask({ cause: state.obstacle }).cause);
    states.push({ moves, capture: { ...core().emptyCapture(), url: scanner.original.url(), notScanned } });
  }
  return { states, exploration: {} };
}

async function scanAgain(scanner: StateScanner, { moves, subset }: WantedState): Promise<Attempt<ReachedState>> {
  const [first, last] = [moves[0], moves.at(-1)];
  if (moves.some((move) => isForbidden(move, scanner.request.statePlan.restraint)))
    return { obstacle: { kind: 'notAllowed' } };
  if (first?.kind === 'dark' && first.switch.length === 0 && !(await scanner.followsDarkScheme(first))) return GONE;
  return scanner.inState(moves, async (result) => {
    if (result === 'opened' || (result === 'nothing' && last?.kind === 'narrow')) return scanner.scan(moves, subset);
    return result === 'switched' && last?.kind === 'click' && last.opener.shows === 'nothing'
      ? scanner.scan(moves, 'opening')
      : GONE;
  });
}

function isForbidden(move: Move, restraint: Restraint | undefined): boolean {
  const clicks = move.kind === 'click' || (move.kind === 'dark' && move.switch.length > 0);
  return restraint === 'switchedOff' ? move.kind !== 'toast' : restraint !== undefined && clicks;
}
