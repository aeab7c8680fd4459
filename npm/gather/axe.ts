import type { ContextObject, PartialResult } from 'axe-core';
import type { Frame } from 'playwright-core';

import { within } from '../browser/deadline.js';
import type { Audit, AuditSettings, Selector } from '../probe/audit.js';
import { ask, askForElement } from '../browser/script.js';
import type { ReadableTab } from '../browser/readable-tab.js';

/** A document of the page, and the frames in it that were audited. */
export interface Audited {
  frame: Frame;
  inner: { selector: Selector; audited: Audited }[];
}

export interface PageAudit extends Audit {
  top: Audited;
  skippedFrames: string[];
}

const FRAME_MS = 30_000;
const HIDDEN_FOCUS = 'aria-hidden-focus';

/** With `inLayers`, the page behind an open modal is audited too. */
export async function auditPage(tab: ReadableTab, settings: AuditSettings, inLayers: boolean): Promise<PageAudit> {
  const top = { frame: tab.page.mainFrame(), inner: [] };
  if (settings.rules.length === 0) return { ran: [], broken: [], failures: [], top, skippedFrames: [] };
  const modals = inLayers ? await ask(top.frame, 'findModals') : 'none';
  if (modals === 'none') return auditLayer(tab, settings);
  // A scripted dialog holds the focus with hidden elements, which are right only while it is open.
  const asLoaded = modals === 'scripted' && settings.rules.includes(HIDDEN_FOCUS);
  const rules = settings.rules.filter((rule) => !asLoaded || rule !== HIDDEN_FOCUS);
  const parts = asLoaded ? [await auditLayer(tab, { ...settings, rules: [HIDDEN_FOCUS] })] : [];
  for (const layer of rules.length > 0 ? (['dialog', 'behind'] as const) : [])
    parts.push(await auditLayer(tab, { ...settings, rules, layer }));

  const all = <T>(of: (part: PageAudit) => T[]) => [...new Set(parts.flatMap(of))];
  const broken = all((part) => part.broken);
  const frames = new Map(all((part) => part.top.inner).map((inner) => [inner.audited.frame, inner]));
  return {
    ran: all((part) => part.ran).filter((rule) => !broken.includes(rule)),
    broken,
    failures: all((part) => part.failures),
    top: { ...top, inner: [...frames.values()] },
    skippedFrames: all((part) => part.skippedFrames),
  };
}

async function auditLayer({ page, traffic }: ReadableTab, settings: AuditSettings): Promise<PageAudit> {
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
      const isThere = frame && hasLoaded(frame, source) && !traffic?.failures.hasFailed(frame);
      const audited = isThere ? { frame, inner: [] } : undefined;
      const results = audited && (await auditFrames(audited, frameContext).catch(() => undefined));
      if (results) outer.inner.push({ selector, audited });
      else skippedFrames.push(source?.split('?')[0] ?? String(selector));
      partials.push(...(results ?? [null]));
    }
    return partials;
  };
  const audit = await ask(top.frame, 'finishAudit', settings, await auditFrames(top));
  if (settings.layer !== 'dialog') skippedFrames.push(...(await ask(top.frame, 'embeddedPages', settings.ignore)));
  return { ...audit, top, skippedFrames };
}

function hasLoaded(frame: Frame, source: string | null | undefined): boolean {
  const isBlank = ['', 'about:blank'].includes(frame.url());
  return !frame.url().startsWith('chrome-error:') && !(isBlank && source && !/^(about|javascript):/.test(source));
}
