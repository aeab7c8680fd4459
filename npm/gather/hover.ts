// Rests the pointer on one of each kind of element that may show more, then tries the focus in its place.
import type { Handle, Hover, HoverContent } from '#wasm/tools';

import { ask } from '../browser/script.js';
import { type Gatherer, IDLE_KEY, type OperatedPage } from './gatherer.js';

const MOST_KINDS = 60;

export const hover: Gatherer<Hover> = { operates: hoverAll };

async function hoverAll(page: OperatedPage): Promise<Hover> {
  const { kinds, disclosures } = await ask(page.frame, 'hoverCandidates', page.ignore);
  if (kinds.length === 0) page.noteUntouched();
  if (kinds.length > MOST_KINDS) page.fallShort({ kind: 'limit', count: MOST_KINDS, of: 'kinds of element to hover' });
  const contents: HoverContent[] = [];
  for (const triggers of kinds.slice(0, MOST_KINDS)) {
    const content = await contentOf(page, triggers[0] as Handle);
    if (content) contents.push({ ...content, triggers });
  }
  return { contents, disclosures };
}

async function contentOf(
  { frame, tab }: OperatedPage,
  trigger: Handle,
): Promise<Omit<HoverContent, 'triggers'> | undefined> {
  const { mouse, keyboard } = tab.page;
  for (const { x, y } of await ask(frame, 'pointsToHover', trigger)) {
    await mouse.move(x, y, { steps: 2 });
    const content = await ask(frame, 'readHover', trigger);
    await mouse.move(-1, -1, { steps: 2 });
    if (!content) continue;
    // Libraries show a tooltip on focus only where a key was the last thing used.
    await keyboard.press(IDLE_KEY);
    return { ...content, showsOnFocus: await ask(frame, 'showsOnFocus', trigger, content.content) };
  }
  return undefined;
}
