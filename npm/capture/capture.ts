import type { Capture, Config, Step, Viewport } from '#wasm/tools';

import { core } from '../core/tools.js';
import { auditPage, type PageAudit, settingsOf } from '../gather/axe.js';
import { explainContrast } from './contrast.js';
import { within } from '../browser/deadline.js';
import { distinct, readPage } from './read.js';
import { takeScreenshots } from './screenshots.js';
import { ask } from '../browser/script.js';
import type { Secrets } from '../browser/secrets.js';
import { ANSWER_MS } from '../browser/settle.js';
import { Sources } from '../sources/sources.js';
import type { Visit } from '../browser/visit.js';

export interface CaptureRequest {
  root: string;
  config: Config;
  url: string;
  /** The address of the app that the page belongs to. */
  home?: string;
  steps?: Step[];
  viewport?: Viewport;
  /** Describe every element, not only those of the findings. */
  inventory?: boolean;
  /** With `false`, only the page's links and files are read. */
  audit?: boolean;
  /** The search found this page, so it may not lead on to an address that signs out or changes data. */
  found?: boolean;
  /** Chooses the findings to take a screenshot of, by their indexes. */
  screenshots?: (capture: Capture) => number[];
}

const AUDIT_MS = 300_000;
/** A page that replaces its elements between the audit and the reading is audited again. */
const MOST_AUDITS = 3;

/** Reads the page at which a visit has arrived. */
export async function capturePage(visit: Visit, request: CaptureRequest, audits = 1): Promise<Capture> {
  const { tab, secrets, ignore } = visit;
  const { notScanned, missing } = visit.judge();
  if (notScanned) return { ...(await linksOnly(visit)), notScanned, missing };

  // A frame that is stuck is skipped by the audit.
  await Promise.allSettled(tab.page.frames().map((frame) => within(ANSWER_MS, ask(frame, 'holdStill'))));
  const nothing: PageAudit = {
    ran: [],
    broken: [],
    rules: {},
    failures: [],
    skippedFrames: [],
    top: { frame: tab.page.mainFrame(), inner: [] },
  };
  // A dialog that steps have opened is the state that was asked for, and the page behind it is another.
  const auditing = () => auditPage(tab, settingsOf(request.config), !visit.facts.afterSteps);
  const audit = request.audit === false ? nothing : await within(AUDIT_MS, auditing());

  const sources = new Sources(request.root, tab);
  const reading = readPage(audit, { inventory: request.inventory ?? false, ignore, sources });
  const { capture: read, handles, hasChanged, lostFindings } = await within(AUDIT_MS, reading);
  if (hasChanged && audits < MOST_AUDITS) {
    await visit.look();
    return capturePage(visit, request, audits + 1);
  }
  await within(AUDIT_MS, explainContrast(read, handles, tab, sources));
  // A page may have moved on while it was read.
  const url = visit.url();
  Object.assign(visit.facts, { url, skippedFrames: audit.skippedFrames, brokenRules: audit.broken, lostFindings });
  const { notes, gaps, formKey, ...judged } = visit.judge();
  if (judged.notScanned) return capturePage(visit, request);
  const builtAt = Number.isFinite(tab.traffic.builtAt) && tab.traffic.builtAt > 0 ? tab.traffic.builtAt : undefined;
  const capture = masked({ ...read, url, notes, gaps, formKey, builtAt }, secrets);
  const chosen = (request.screenshots?.(capture) ?? []).flatMap((index) => capture.findings[index] ?? []);
  await within(AUDIT_MS, takeScreenshots(chosen, handles, tab.page, secrets));
  return capture;
}

/** A not-found view still has the app's navigation. */
async function linksOnly({ tab, facts, secrets }: Visit): Promise<Capture> {
  const request = { wanted: [], inventory: false, ignore: [] };
  const readable = facts.content && facts.url?.startsWith(`${tab.origin}/`);
  const links = readable ? (await within(ANSWER_MS, ask(tab.page.mainFrame(), 'survey', request))).links : [];
  return masked({ ...core().emptyCapture(), url: facts.url ?? facts.requested, links: distinct(links) }, secrets);
}

function masked(capture: Capture, secrets: Secrets): Capture {
  if (secrets.isEmpty) return capture;
  return {
    ...capture,
    url: secrets.maskAddress(capture.url),
    links: capture.links.map(({ url, text, acts }) => ({
      acts,
      url: secrets.maskLink(url),
      text: secrets.mask(text),
    })),
    findings: capture.findings.map(({ selector, path, detail, ...rest }) => ({
      ...rest,
      ...secrets.maskAll({ selector, path, detail }),
    })),
    elements: capture.elements.map(({ html, attributes, text, name, ...rest }) => ({
      ...rest,
      ...secrets.maskAll({ html, text, name }),
      attributes: secrets.maskAll(attributes, secrets.passwords()),
    })),
  };
}

/** A capture as it may be written to a file. */
export function withoutTokens(capture: Capture, secrets: Secrets): Capture {
  const elements = capture.elements.map((element) => ({ ...element, attributes: secrets.maskAll(element.attributes) }));
  return { ...capture, elements, links: [] };
}
