import type { Capture } from '#wasm/tools';

import { within } from '../browser/deadline.js';
import { ask } from '../browser/script.js';
import { ANSWER_MS } from '../browser/settle.js';
import { traced } from '../browser/tracing.js';
import type { Visit } from '../browser/visit.js';
import { core } from '../core/tools.js';
import { auditPage } from '../gather/axe.js';
import { Sources } from '../sources/sources.js';
import { explainContrast } from './contrast.js';
import { operate, type Operated, readFacts } from './facts.js';
import type { GuardedCopy } from './guarded-copy.js';
import { inspectState } from './inspect.js';
import { distinct, readPage } from './read.js';
import type { PlannedCapture } from './request.js';
import { addEvidence } from './evidence.js';

/** The copy of a page has no network, so it is given the sources of the page itself. */
type ReadRequest = PlannedCapture & { sources?: Sources };

const AUDIT_MS = 300_000;
/** A page that replaces its elements between the audit and the reading is audited again. */
const MOST_AUDITS = 3;

/** Reads the page at which a visit has arrived. */
export async function capturePage(visit: Visit, request: PlannedCapture, copy: GuardedCopy): Promise<Capture> {
  if (visit.judge().notScanned) return linksOnly(visit);
  await holdStill(visit);
  const arrival = request.steps?.length ? 'steps' : 'load';
  const operated = await operate(copy, visit, request.plan, { arrival });
  if (request.inspection) await within(AUDIT_MS, inspectState(visit, request, operated, request.inspection));
  // Of a page that is loaded only for its states, no verdict reads the elements.
  return readState(visit, request.audit === false ? { ...request, inventory: false } : request, operated);
}

export async function readState(visit: Visit, request: ReadRequest, operated: Operated): Promise<Capture> {
  for (let audits = 1; ; audits++) {
    const capture = await read(visit, request, operated, audits === MOST_AUDITS);
    if (capture) return capture;
    await visit.look();
    if (visit.judge().notScanned) return linksOnly(visit);
    await holdStill(visit);
  }
}

/** Gives nothing where the page changed meanwhile, unless this is the last try. */
async function read(visit: Visit, request: ReadRequest, operated: Operated, isLastTry: boolean) {
  const { tab, secrets, ignore } = visit;
  const { plan, sources = new Sources(request, tab) } = request;
  const facts = await readFacts(visit, plan, operated);
  const judged = core().judgeFacts(plan, facts);
  const settings = { rules: plan.axeRules, ignore };
  // A dialog that steps have opened is the state that was asked for, and the page behind it is another.
  const audit = await within(
    AUDIT_MS,
    traced('axe', () => auditPage(tab, settings, !visit.facts.afterSteps)),
  );

  const hasFindings = () =>
    audit.failures.length > 0 ||
    Object.values(judged.outcomes)
      .flat()
      .some(({ kind }) => kind !== 'passed');
  const inventory = request.inventory === 'withFindings' ? hasFindings() : Boolean(request.inventory);
  const reading = await within(
    AUDIT_MS,
    traced('elements and sources', () => readPage(audit, judged, { inventory, ignore, sources })),
  );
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
  const state = { root: request.root, tab, capture, handles, facts, secrets };
  const chosen = (request.screenshots?.(capture) ?? []).flatMap((index) => capture.findings[index] ?? []);
  await within(
    AUDIT_MS,
    traced('pictures', () => addEvidence(chosen, state)),
  );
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
