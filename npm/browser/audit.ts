import type { ContextObject, PartialResult } from 'axe-core';
import type { Frame, Page } from 'playwright-core';

import type { Config } from '#wasm/tools';

import { within } from './deadline.js';
import type { Audit, AuditSettings, Selector } from './probe/audit.js';
import { problem } from './problem.js';
import { ask, askForElement } from './script.js';

/** A document of the page, and the frames in it that were audited. */
export interface Audited {
  frame: Frame;
  inner: { selector: Selector; audited: Audited }[];
}

export interface PageAudit extends Audit {
  top: Audited;
  skippedFrames: string[];
}

const PREFIX = 'axe/';
const FRAME_MS = 30_000;

export function settingsOf({ rules = {}, ignore = [] }: Config): AuditSettings {
  const switches = Object.entries(rules).map(([name, level]) => [name.slice(PREFIX.length), level !== 'off'] as const);
  return { rules: Object.fromEntries(switches), ignore };
}

/** Only axe knows its rules, and only a browser what a selector is. */
export async function checkSettings(frame: Frame, { rules = {}, ignore = [] }: Config): Promise<void> {
  const names = Object.keys(rules);
  const known = names.length > 0 ? (await ask(frame, 'ruleIds')).map((id) => PREFIX + id) : [];
  const rule = names.find((name) => !known.includes(name));
  if (rule !== undefined) throw problem({ kind: 'unknownRule', rule, known });
  for (const selector of ignore) {
    if (!(await ask(frame, 'isSelector', selector))) throw problem({ kind: 'badIgnore', selector });
  }
}

export async function auditPage(page: Page, settings: AuditSettings): Promise<PageAudit> {
  const top: Audited = { frame: page.mainFrame(), inner: [] };
  const skippedFrames: string[] = [];
  if (page.frames().length === 1) return { ...(await ask(top.frame, 'audit', settings)), top, skippedFrames };

  // axe wants the results of all frames in depth-first order, with `null` for one that was skipped.
  const auditFrames = async (outer: Audited, context?: ContextObject): Promise<(PartialResult | null)[]> => {
    const work = ask(outer.frame, 'auditFrame', settings, context);
    const { partial, frames } = await (context ? within(FRAME_MS, work) : work);
    const partials: (PartialResult | null)[] = [partial];
    for (const { frameSelector: selector, frameContext } of frames) {
      const element = await askForElement(outer.frame, 'frameElement', selector);
      const frame = await element?.contentFrame();
      const source = await element?.getAttribute('src');
      const audited = frame && hasLoaded(frame, source) ? { frame, inner: [] } : undefined;
      const results = audited && (await auditFrames(audited, frameContext).catch(() => undefined));
      if (results) outer.inner.push({ selector, audited });
      else skippedFrames.push(source?.split('?')[0] ?? String(selector));
      partials.push(...(results ?? [null]));
    }
    return partials;
  };
  return { ...(await ask(top.frame, 'finishAudit', settings, await auditFrames(top))), top, skippedFrames };
}

function hasLoaded(frame: Frame, source: string | null | undefined): boolean {
  const isBlank = ['', 'about:blank'].includes(frame.url());
  return !frame.url().startsWith('chrome-error:') && !(isBlank && source && !/^(about|javascript):/.test(source));
}
