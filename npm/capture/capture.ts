import type { Capture, Config, Facts, GatherPlan, PlacedElement } from '#wasm/tools';

import { within } from '../browser/deadline.js';
import { ask } from '../browser/script.js';
import { ANSWER_MS } from '../browser/settle.js';
import type { Visit } from '../browser/visit.js';
import { core } from '../core/tools.js';
import { auditPage } from '../gather/axe.js';
import { Sources } from '../sources/sources.js';
import { explainContrast } from './contrast.js';
import { operateCopy, type Operated, readFacts } from './facts.js';
import type { Approach } from './guarded-copy.js';
import { type InspectionRequest, inspectState } from './inspect.js';
import { distinct, readPage } from './read.js';
import { takeScreenshots } from './screenshots.js';

export interface CaptureRequest extends Approach {
  root: string;
  config: Config;
  url: string;
  /** The address of the app that the page belongs to. */
  home?: string;
  /** Describe every element, not only those of the findings. */
  inventory?: boolean;
  /** With `false`, only the page's links and files are read. */
  audit?: boolean;
  /** No rule runs, and the accessibility tree and the Tab order are read. */
  inspection?: InspectionRequest;
  /** The search found this page, so it may not lead on to an address that signs out or changes data. */
  found?: boolean;
  /** Chooses the findings to take a screenshot of, by their indexes. */
  screenshots?: (capture: Capture) => number[];
  /** Is given the facts, unmasked, and where their elements are in the capture. The rules' recordings come from it. */
  onFacts?: (facts: Facts, placed: PlacedElement[]) => void;
}

export interface PlannedCapture extends CaptureRequest {
  plan: GatherPlan;
}

const AUDIT_MS = 300_000;
/** A page that replaces its elements between the audit and the reading is audited again. */
const MOST_AUDITS = 3;

/** Reads the page at which a visit has arrived. */
export async function capturePage(visit: Visit, request: PlannedCapture): Promise<Capture> {
  if (visit.judge().notScanned) return linksOnly(visit);
  await holdStill(visit);
  const operated = await operateCopy(visit, request.plan, request);
  if (request.inspection) await within(AUDIT_MS, inspectState(visit, request, operated, request.inspection));
  for (let audits = 1; ; audits++) {
    const capture = await read(visit, request, operated, audits === MOST_AUDITS);
    if (capture) return capture;
    await visit.look();
    if (visit.judge().notScanned) return linksOnly(visit);
    await holdStill(visit);
  }
}

/** Gives nothing where the page changed meanwhile, unless this is the last try. */
async function read(visit: Visit, request: PlannedCapture, operated: Operated, isLastTry: boolean) {
  const { tab, secrets, ignore } = visit;
  const { plan, inventory = false } = request;
  const facts = await readFacts(visit, plan, operated);
  const judged = core().judgeFacts(plan, facts);
  // A dialog that steps have opened is the state that was asked for, and the page behind it is another.
  const audit = await within(AUDIT_MS, auditPage(tab, { rules: plan.axeRules, ignore }, !visit.facts.afterSteps));

  const sources = new Sources(request.root, tab);
  const reading = await within(AUDIT_MS, readPage(audit, judged, { inventory, ignore, sources }));
  const { handles, lostFindings } = reading;
  if (reading.hasChanged && !isLastTry) return undefined;
  request.onFacts?.(facts, reading.placed);
  await within(AUDIT_MS, explainContrast(reading.capture, handles, tab, sources));
  // A page may have moved on while it was read.
  const url = visit.url();
  Object.assign(visit.facts, { url, skippedFrames: audit.skippedFrames, brokenRules: audit.broken, lostFindings });
  const { notes, gaps, formKey, notScanned } = visit.judge();
  if (notScanned) return linksOnly(visit);
  const builtAt = Number.isFinite(tab.traffic.builtAt) && tab.traffic.builtAt > 0 ? tab.traffic.builtAt : undefined;
  const capture = secrets.mask({ ...reading.capture, url, notes: [...notes, ...judged.notes], gaps, formKey, builtAt });
  const chosen = (request.screenshots?.(capture) ?? []).flatMap((index) => capture.findings[index] ?? []);
  await within(AUDIT_MS, takeScreenshots(chosen, handles, tab.page, secrets));
  return capture;
}

/** A frame that is stuck is skipped by the audit. */
async function holdStill({ tab }: Visit): Promise<void> {
  await Promise.allSettled(tab.page.frames().map((frame) => within(ANSWER_MS, ask(frame, 'holdStill'))));
}

/** A not-found view still has the app's navigation. */
async function linksOnly(visit: Visit): Promise<Capture> {
  const { tab, facts, secrets } = visit;
  const { notScanned, missing } = visit.judge();
  const request = { wanted: [], handles: [], selectable: [], inventory: false, ignore: [] };
  const readable = facts.content && facts.url?.startsWith(`${tab.origin}/`);
  const links = readable ? (await within(ANSWER_MS, ask(tab.page.mainFrame(), 'survey', request))).links : [];
  const url = facts.url ?? facts.requested;
  return secrets.mask({ ...core().emptyCapture(), url, links: distinct(links), notScanned, missing });
}
