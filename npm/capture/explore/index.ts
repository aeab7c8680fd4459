import type { Capture, PageVisit } from '#wasm/tools';

import type { CopyLoader } from '../copy-loader.js';
import { distinct } from '../read.js';
import type { ExplorationRequest, PlannedCapture } from '../request.js';
import { Explorer, type Findings } from './explorer.js';
import type { PageTurn } from './ledger.js';
import { replay } from './replay.js';
import { StateScanner } from './state-scanner.js';

export type ExploredCapture = Capture &
  Pick<PageVisit, 'routeTables' | 'stateLinks' | 'isIdle'> & { explored?: Findings };

/** Adds the states of a page that was scanned. Its files are then those of all of them. */
export async function explore(
  loader: CopyLoader,
  capture: Capture,
  request: PlannedCapture,
  turn: PageTurn,
): Promise<ExploredCapture> {
  const wanted = request.exploration;
  if (!wanted || capture.notScanned || !concerns(wanted, capture)) return capture;
  await wanted.focus?.onState([], capture);
  if (wanted.focus && wanted.signal?.aborted) return capture;
  const scanner = new StateScanner(loader, request, wanted);
  const found = wanted.only ? await replay(scanner, wanted.only) : await new Explorer(scanner, turn).run();
  const captures = [capture, ...found.states.map((state) => state.capture)];
  const all = (key: 'rendered' | 'hidden' | 'styles') =>
    [...new Set(captures.flatMap((each) => each[key] ?? []))].sort();
  const [rendered, { secrets }] = [all('rendered'), loader.original];
  const files = { rendered, hidden: all('hidden').filter((file) => !rendered.includes(file)), styles: all('styles') };
  // A later click may have shown that a text is a secret.
  const states = found.states.map(({ moves, capture: own }) => ({
    moves: secrets.mask({ moves }).moves,
    capture: secrets.mask({ ...own, gaps: [...(capture.gaps ?? []), ...(own.gaps ?? [])] }),
  }));
  const explored = { ...secrets.mask({ dark: found.dark, exploration: found.exploration }), states };
  const { links: stateLinks } = secrets.mask({ links: distinct(scanner.links) });
  return { ...secrets.mask(capture, { asLoaded: true }), ...files, links: capture.links, stateLinks, explored };
}

/** Whether the page must be recorded for its states. */
export function explores({ exploration, statePlan, steps = [] }: PlannedCapture): boolean {
  return (
    exploration !== undefined &&
    (statePlan.restraint !== 'switchedOff' || steps.length > 0 || exploration.only !== undefined)
  );
}

function concerns({ forFiles }: ExplorationRequest, { rendered, hidden = [], styles }: Capture): boolean {
  return !forFiles || [...rendered, ...hidden, ...styles].some((file) => forFiles.includes(file));
}
