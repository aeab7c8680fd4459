// Finds the CSS behind a contrast finding, through the DevTools protocol.
import type { CDPSession } from 'playwright-core';

import type { Capture, Contrast } from '#wasm/tools';

import { core } from '../core/tools.js';
import { holderOf, type Matched, type Winner, winnerOf } from './cascade.js';
import type { ElementHandles } from './read.js';
import { callOf } from '../browser/script.js';
import type { Sources } from '../sources/sources.js';
import type { ReadableTab } from '../browser/readable-tab.js';

type Header = { ownerNode?: number; sourceURL: string; isInline: boolean };
type Cause = Pick<Contrast, 'rule' | 'property'>;

/** Elements that look alike share one look-up, and a page gets at most this many. */
const MOST_LOOKUPS = 200;

export async function explainContrast(capture: Capture, handles: ElementHandles, tab: ReadableTab, sources: Sources) {
  const findings = capture.findings.flatMap(({ contrast, element }) => (contrast ? { contrast, element } : []));
  if (findings.length === 0) return;
  const devTools = await tab.devTools();
  const headers = new Map<string, Header>();
  const addHeader = ({ header }: { header: Header & { styleSheetId: string } }) =>
    headers.set(header.styleSheetId, header);
  devTools.on('CSS.styleSheetAdded', addHeader);
  await Promise.all([devTools.send('DOM.getDocument', { depth: 0 }), devTools.send('CSS.enable')]);
  devTools.off('CSS.styleSheetAdded', addHeader);

  const place = async (name: string, winner: Winner) => {
    const sheet = await sheetOf(devTools, winner.sheetId ?? '', headers.get(winner.sheetId ?? ''));
    return { name, ...(sheet && (await sources.findDeclaration(winner, sheet))) };
  };
  const causeOf = async (index: number): Promise<Cause> => {
    const levels = await matchedStyles(devTools, index);
    const colour = winnerOf('color', levels, 0);
    if (!colour || colour.isBrowsers) return {};
    const holder = holderOf(colour, levels);
    return { rule: await place(colour.selector, colour), property: holder && (await place(holder.property, holder)) };
  };

  const causes = new Map<string, Cause>();
  for (const { contrast, element } of findings) {
    contrast.suggestion = core().nearestPassingColour(contrast.foreground, contrast.background, contrast.required);
    const [key, found] = [`${contrast.foreground} ${lookOf(capture, element)}`, handles[element]];
    if (!causes.has(key) && causes.size < MOST_LOOKUPS && found?.frame === tab.page.mainFrame()) {
      causes.set(key, await causeOf(found.index));
    }
    Object.assign(contrast, causes.get(key));
  }
  await Promise.all([devTools.send('CSS.disable'), devTools.send('DOM.disable')]);
}

function lookOf(capture: Capture, index: number | undefined): string {
  const element = capture.elements[index ?? -1];
  if (!element) return '';
  const { class: classes, style } = element.attributes;
  return `${lookOf(capture, element.parent)}/${element.tag} ${classes} ${style} ${element.chain}`;
}

/** The element's own styles, then those of each ancestor. */
async function matchedStyles(devTools: CDPSession, index: number): Promise<Matched[]> {
  const { result } = await devTools.send('Runtime.evaluate', { expression: callOf('element', 'elementAt', [index]) });
  const { nodeId } = await devTools.send('DOM.requestNode', { objectId: result.objectId ?? '' });
  const own = await devTools.send('CSS.getMatchedStylesForNode', { nodeId }).catch(() => undefined);
  return own ? [own, ...(own.inherited ?? [])] : [];
}

async function sheetOf(devTools: CDPSession, styleSheetId: string, header: Header | undefined) {
  if (!header) return undefined;
  const owner = header.ownerNode && (await devTools.send('DOM.describeNode', { backendNodeId: header.ownerNode }));
  const attributes = (owner && owner.node.attributes) || [];
  const viteId = attributes.includes('data-vite-dev-id')
    ? attributes[attributes.indexOf('data-vite-dev-id') + 1]
    : undefined;
  const id = viteId ?? (header.isInline ? undefined : header.sourceURL);
  return id ? { id, text: (await devTools.send('CSS.getStyleSheetText', { styleSheetId })).text } : undefined;
}
