import type { ElementHandle, Page } from 'playwright-core';

import type { Finding } from '#wasm/tools';

import type { ElementHandles } from './read.js';
import { ask, askForElement } from '../browser/script.js';
import type { Secrets } from '../browser/secrets.js';

const MARGIN = 24;
const LARGEST = { width: 800, height: 400 };

/** Takes none of a page that shows a password as text. */
export async function takeScreenshots(findings: Finding[], handles: ElementHandles, page: Page, secrets: Secrets) {
  if (findings.length === 0 || (await showsSecret(page, secrets))) return;
  for (const finding of findings) {
    const place = handles[finding.element];
    const element = place && (await askForElement(place.frame, 'elementAt', place.index));
    // A finding stands without its picture.
    if (element) finding.screenshot = await crop(page, element).catch(() => undefined);
  }
}

async function showsSecret(page: Page, secrets: Secrets): Promise<boolean> {
  if (secrets.isEmpty) return false;
  const texts = await Promise.all(page.frames().map((frame) => ask(frame, 'shownText').catch(() => '')));
  return texts.some((text) => secrets.areIn(text));
}

async function crop(page: Page, element: ElementHandle): Promise<string | undefined> {
  await element.evaluate((node) => (node as Element).scrollIntoView({ block: 'nearest', behavior: 'instant' }));
  const box = await element.boundingBox();
  if (!box) return undefined;
  const clip = {
    x: Math.max(box.x - MARGIN, 0),
    y: Math.max(box.y - MARGIN, 0),
    width: Math.min(box.width + 2 * MARGIN, LARGEST.width),
    height: Math.min(box.height + 2 * MARGIN, LARGEST.height),
  };
  return (await page.screenshot({ clip, caret: 'initial', timeout: 10_000 })).toString('base64');
}
