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
    const [page, only] = [JSON.parse(key) as Page, wanted.filter(({ moves }) => moves.length > 0)];
    const exploration = only.length > 0 ? { page, only } : undefined;
    const capture = await load(page, { audit: only.length < wanted.length, exploration });
    // A page that was not scanned has no states, and its reason is theirs.
    for (const state of wanted)
      state.list[state.at] = capture.explored?.states[only.indexOf(state)]?.capture ?? capture;
    return { path: page.path, capture };
  };
  const pages = await Promise.all([...new Set(showings.map(({ page }) => JSON.stringify(page)))].map(capturePage));
  return { captures, inOtherScheme, pages };
}
