// Lays the page out with wider spacing, as if zoomed to 200%, and as if zoomed to 400%.
import type { Layout, Viewport } from '#wasm/tools';

import { ask, askAll } from '../browser/script.js';
import { settle } from '../browser/settle.js';
import { NARROW } from '../browser/tab.js';
import type { Gatherer, OperatedPage } from './gatherer.js';

/** A window of 1280 by 1024 at 200%. */
const ZOOMED = { width: 640, height: 512 };

export const layout: Gatherer<Layout> = { operates: layOut, appliesTo: (arrival) => arrival !== 'view' };

async function layOut(page: OperatedPage): Promise<Layout> {
  const { frame, tab, ignore } = page;
  const at = async (size: Viewport) => {
    await ask(frame, 'beginStep');
    await tab.resize(size);
    // Charts and sidebars follow by script, and stick out until they have.
    await settle(tab);
    return ask(frame, 'overflows', ignore);
  };
  if (await page.lacksText()) page.fallShort({ kind: 'copyLacksText' });
  const [asLoaded, spaced, isPlacedByScript] = await askAll(
    frame,
    ['overflows', ignore],
    ['overflowsWithSpacing', ignore],
    ['isPlacedByScript'],
  );
  if (isPlacedByScript) return { asLoaded, spaced, zoomed: [], narrow: [] };
  return { asLoaded, spaced, zoomed: await at(ZOOMED), narrow: await at(NARROW) };
}
