// Captures the states that showed an issue. Each page is loaded once, since its steps may write.
import type { Capture, Move, Page } from '#wasm/tools';

import type { CaptureRequest, ExploredCapture } from '../capture/browser.js';
import type { WantedState } from '../capture/request.js';

export interface Showing {
  page: Page;
  moves?: Move[];
  /** The moves to the same state in the other colour scheme. */
  otherScheme?: Move[];
}

type Load = (page: Page, wanted: Partial<CaptureRequest>) => Promise<ExploredCapture>;

export async function captureShowings(showings: Showing[], load: Load) {
  const [captures, inOtherScheme]: [Capture[], (Capture | undefined)[]] = [[], showings.map(() => undefined)];
  const capturePage = async (key: string) => {
    const wanted = showings.flatMap(({ page, moves = [], otherScheme }, at) => {
      if (JSON.stringify(page) !== key) return [];
      const other = otherScheme && { moves: otherScheme, subset: 'colours' as const, at, list: inOtherScheme };
      const own: WantedState = { moves, subset: moves[0]?.kind === 'dark' ? 'colours' : undefined };
      return [{ ...own, at, list: captures }, ...(other ? [other] : [])];
    });
    // Several issues may have shown in one state.
    const keyOf = ({ moves, subset }: WantedState) => JSON.stringify([moves, subset]);
    const reached = new Map(wanted.filter(({ moves }) => moves.length > 0).map((state) => [keyOf(state), state]));
    const [page, keys] = [JSON.parse(key) as Page, [...reached.keys()]];
    const exploration = reached.size > 0 ? { page, only: [...reached.values()] } : undefined;
    const capture = await load(page, { audit: wanted.some(({ moves }) => moves.length === 0), exploration });
    // A page that was not scanned has no states, and its reason is theirs.
    for (const state of wanted)
      state.list[state.at] = capture.explored?.states[keys.indexOf(keyOf(state))]?.capture ?? capture;
    return { path: page.path, capture };
  };
  const pages = await Promise.all([...new Set(showings.map(({ page }) => JSON.stringify(page)))].map(capturePage));
  return { captures, inOtherScheme, pages };
}
