// Reads a page that somebody else drives, and leaves it as it is.
import type { CDPSession, Page } from 'playwright-core';

import type { Capture, Config, GatherPlan } from '#wasm/tools';

import { within } from '../browser/deadline.js';
import { problem } from '../browser/problem.js';
import type { ReadableTab } from '../browser/readable-tab.js';
import { ask, probeScript } from '../browser/script.js';
import { Secrets } from '../browser/secrets.js';
import { callCore, core } from '../core/tools.js';
import { auditPage } from '../gather/axe.js';
import { Sources } from '../sources/sources.js';
import type { ProjectTemplates } from '../sources/templates.js';
import { explainContrast } from './contrast.js';
import { readFacts } from './facts.js';
import { readPage } from './read.js';

const AT_REST_MS = 3000;
const FRAME_MS = 5000;
/** A colour that is fading in would be measured on its way. */
const AT_REST = `Promise.allSettled([document.fonts.ready, ...document.getAnimations()
  .filter(({ playState, effect }) => playState === 'running' && effect?.getComputedTiming().endTime < Infinity)
  .map(({ finished }) => finished)]).then(() => {})`;

interface GuestRequest {
  root: string;
  config: Config;
  templates: ProjectTemplates;
}

export async function captureAsGuest(page: Page, request: GuestRequest): Promise<Capture> {
  const whole = await callCore((core, system) => core.planGathering(system, request.config, false));
  await within(AT_REST_MS, page.evaluate(AT_REST)).catch(() => {});
  const script = probeScript({ isGuest: true });
  // A frame that does not answer is skipped by the audit, and named.
  const inFrames = (code: string) =>
    Promise.allSettled(
      page
        .frames()
        .slice(1)
        .map((frame) => within(FRAME_MS, frame.evaluate(code))),
    );
  let session: Promise<CDPSession> | undefined;
  try {
    await Promise.all([page.evaluate(script), inFrames(script)]);
    const devTools = () => (session ??= page.context().newCDPSession(page));
    return await read({ page, devTools }, request, core().narrowPlan(whole, 'reading'));
  } finally {
    const leave = 'void delete window.__cora';
    await Promise.allSettled([page.evaluate(leave), inFrames(leave), session?.then((each) => each.detach())]);
  }
}

async function read(tab: ReadableTab, request: GuestRequest, plan: GatherPlan): Promise<Capture> {
  const { page } = tab;
  const [frame, url, ignore, secrets] = [page.mainFrame(), page.url(), request.config.ignore ?? [], new Secrets()];
  for (const selector of ignore) {
    if (!(await ask(frame, 'isSelector', selector))) throw problem({ kind: 'badIgnore', selector });
  }
  secrets.addTokensOf(url);
  for (const password of await ask(frame, 'passwords')) secrets.addRevealed(password);
  // The test has put it in this state, so a dialog is read by itself.
  const visit = { tab, ignore, secrets, facts: { requested: url, afterSteps: true } };
  const judged = core().judgeFacts(plan, await readFacts(visit, plan, { facts: {}, paths: [] }));
  const audit = await auditPage(tab, { rules: plan.axeRules, ignore }, false);
  const sources = new Sources(request, { context: page.context(), origin: new URL(url).origin });
  const { capture, handles, lostFindings } = await readPage(audit, judged, { inventory: false, ignore, sources });
  if (page.context().browser()?.browserType().name() === 'chromium')
    await explainContrast(capture, handles, tab, sources);
  const { skippedFrames, broken: brokenRules } = audit;
  const arrival = { url, content: await ask(frame, 'content', ignore), skippedFrames, brokenRules, lostFindings };
  const { notScanned, notes, gaps } = core().judgeReachedByTest(secrets.mask(arrival));
  if (notScanned) return secrets.mask({ ...core().emptyCapture(), url, notScanned });
  return secrets.mask({ ...capture, url, notes: [...notes, ...judged.notes], gaps, links: [] });
}
