// Pictures and source lines of the findings that the report will show.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import type { Area, Capture, Evidence, Excerpt, Facts, Finding } from '#wasm/tools';

import type { ElementHandles } from './read.js';
import { within } from '../browser/deadline.js';
import { ask, askForElement } from '../browser/script.js';
import type { Secrets } from '../browser/secrets.js';
import type { Tab } from '../browser/tab.js';
import { core } from '../core/tools.js';

const PICTURE_MS = 10_000;
const MARGIN = 48;
const [SMALLEST, LARGEST] = [
  { width: 560, height: 260 },
  { width: 1000, height: 520 },
];
const [LINES_BEFORE, LINES_AFTER, LONGEST_LINE] = [2, 4, 200];

export interface ReadState {
  root: string;
  tab: Tab;
  capture: Capture;
  handles: ElementHandles;
  facts: Facts;
  secrets: Secrets;
}

/** Takes no picture of a page that shows a password as text. */
export async function addEvidence(findings: Finding[], state: ReadState): Promise<void> {
  const mayPicture = findings.length > 0 && !(await showsSecret(state));
  for (const finding of findings) {
    // A finding stands without its pictures.
    const pictures = mayPicture ? await picturesOf(finding, state).catch(() => undefined) : undefined;
    const excerpts = state.secrets.mask(excerptsOf(finding, state));
    finding.evidence = { ...pictures, excerpts };
  }
}

async function showsSecret({ tab: { page }, secrets }: ReadState): Promise<boolean> {
  if (secrets.isEmpty) return false;
  const texts = await Promise.all(page.frames().map((frame) => ask(frame, 'shownText').catch(() => '')));
  return texts.some((text) => secrets.areIn(text));
}

async function picturesOf(finding: Finding, { tab, handles, facts }: ReadState): Promise<Evidence | undefined> {
  const [place, top, screen] = [handles[finding.element], tab.page.mainFrame(), tab.size];
  if (!place) return undefined;
  const shoot = (area: Area = { x: 0, y: 0, ...screen }) => within(PICTURE_MS, pictureOnScreen(tab, area));
  try {
    const own = await ask(place.frame, 'beginPicture', place.index);
    const inFrame = place.frame === top ? undefined : await askForElement(place.frame, 'elementAt', place.index);
    await inFrame?.scrollIntoViewIfNeeded({ timeout: 1000 });
    const box = inFrame ? await inFrame.boundingBox() : own;
    if (!box) return undefined;
    await ask(top, 'drawOutline', box);
    const screenshot = await shoot(around(box, screen));
    const stops = core().isKeyboardRule(finding.rule) ? facts.tabWalk?.stops.map(({ element }) => element) : [];
    if (!stops?.length) return { screenshot };
    await ask(top, 'drawTabOrder', stops, finding.stop ?? -1, box);
    return { screenshot, tabOrder: await shoot() };
  } finally {
    for (const frame of new Set([place.frame, top])) await ask(frame, 'endPicture');
  }
}

async function pictureOnScreen(tab: Tab, area: Area): Promise<string> {
  const { cssVisualViewport: scrolled } = await (await tab.devTools()).send('Page.getLayoutMetrics');
  return tab.picture({ ...area, x: scrolled.pageX + area.x, y: scrolled.pageY + area.y });
}

/** Enough of the screen to find the element by. Of a large one, that is its start. */
function around(box: Area, screen: Pick<Area, 'width' | 'height'>): Area {
  const along = (from: number, side: 'width' | 'height') => {
    const length = Math.min(Math.max(box[side] + 2 * MARGIN, SMALLEST[side]), LARGEST[side], screen[side]);
    const start = from - Math.max((length - box[side]) / 2, MARGIN);
    return [Math.round(Math.max(Math.min(start, screen[side] - length), 0)), Math.round(length)] as const;
  };
  const [[x, width], [y, height]] = [along(box.x, 'width'), along(box.y, 'height')];
  return { x, y, width, height };
}

function excerptsOf({ element, contrast }: Finding, { root, capture }: ReadState): Excerpt[] {
  const [own, caller] = capture.chains[capture.elements[element]?.chain ?? -1] ?? [];
  return [own, caller, contrast?.rule].flatMap((site) => {
    const { file, line } = site ?? {};
    if (!file || !line) return [];
    const firstLine = Math.max(line - LINES_BEFORE, 1);
    const lines = linesOf(join(root, file)).slice(firstLine - 1, line + LINES_AFTER);
    const shown = lines.map((text) =>
      text.replaceAll('\t', '  ').replace(new RegExp(`(?<=^.{${LONGEST_LINE}}).+`, 's'), '…'),
    );
    return lines.length > line - firstLine
      ? { file, line, firstLine, text: shown.join('\n').trimEnd().toWellFormed() }
      : [];
  });
}

function linesOf(path: string): string[] {
  try {
    return new TextDecoder().decode(readFileSync(path)).split(/\r?\n/);
  } catch {
    // The report then shows the opening tag alone.
    return [];
  }
}
