// Runs the gatherers that the rules need on one state.
import type { Facts, GatherPlan, Need, Shortfall, ShortfallCause } from '#wasm/tools';

import { Unresponsive, within } from '../browser/deadline.js';
import { briefCause } from '../browser/problem.js';
import { ask } from '../browser/script.js';
import { ANSWER_MS, isNavigation } from '../browser/settle.js';
import type { ReadableTab } from '../browser/readable-tab.js';
import type { Visit } from '../browser/visit.js';
import type { Tab } from '../browser/tab.js';
import { traced } from '../browser/tracing.js';
import type { Arrival, Gatherer } from '../gather/gatherer.js';
import { GATHERERS } from '../gather/index.js';
import type { ElementPath } from '../probe/handles.js';
import { NoCopy } from './copy-loader.js';

/** Only for a page that hangs. What a gatherer covers is limited by counts, so that a slow machine changes no result. */
const GATHER_MS = 300_000;

/** Facts, and the path of each handle in them. */
export interface Operated {
  facts: Facts;
  paths: ElementPath[];
}

/** A state in a tab that can send nothing. */
export interface Operable {
  hasChanged: boolean;
  /** Brings the state about, unless the tab still shows it. */
  ready(): Promise<Tab>;
  reload(): Promise<Tab>;
  /** Gives the path of each handle that the facts name. */
  release(): Promise<ElementPath[]>;
  /** For a tab that has stopped answering. */
  discard(): Promise<void>;
  lacksText(): Promise<boolean>;
}

export async function operate(
  copy: Operable,
  { ignore, secrets }: Visit,
  plan: GatherPlan,
  { arrival, isWaiting = false }: { arrival: Arrival; isWaiting?: boolean },
): Promise<Operated> {
  const gatherers = needed(plan).flatMap(([need, each]) =>
    'operates' in each && (each.appliesTo?.(arrival) ?? true) ? [[need, each.operates] as const] : [],
  );
  const [facts, shortfalls]: [Facts, Shortfall[]] = [{}, []];
  if (gatherers.length === 0) return { facts, paths: [] };

  const [mayActivate, isJudged] = [!plan.restraint, plan.ownRules.length > 0];
  let lasting: ShortfallCause | undefined;
  let untouched: Tab | undefined;
  for (const [need, gather] of gatherers) {
    const fallShort = (cause: ShortfallCause) => void shortfalls.push({ need, cause });
    const work = async () => {
      const tab = untouched ?? (await copy.ready());
      untouched = undefined;
      const page = { tab, frame: tab.page.mainFrame(), ignore, arrival, isWaiting, mayActivate, isJudged, fallShort };
      return gather({
        ...page,
        reload: () => copy.reload(),
        lacksText: () => copy.lacksText(),
        noteChange: () => void (copy.hasChanged = true),
        noteUntouched: () => void (untouched = tab),
      });
    };
    try {
      if (lasting) fallShort(lasting);
      else Object.assign(facts, { [need]: await within(GATHER_MS, traced(need, work)) });
    } catch (error) {
      if (error instanceof NoCopy) lasting = error.shortfall;
      if (error instanceof Unresponsive) {
        lasting = { kind: 'failed', error: 'the page stopped answering' };
        await copy.discard();
      }
      fallShort(lasting ?? { kind: 'failed', error: briefCause(error) });
    }
  }
  return { facts: { ...facts, ...secrets.mask({ shortfalls }) }, paths: await within(ANSWER_MS, copy.release()) };
}

/** Adds what the page as it was loaded tells, and gives the copy's handles their meaning in it. */
export async function readFacts(
  visit: Pick<Visit, 'ignore' | 'secrets' | 'facts'> & { tab: ReadableTab },
  plan: GatherPlan,
  operated: Operated,
): Promise<Facts> {
  const { tab, ignore, secrets } = visit;
  const [facts, frame, shortfalls] = [{ ...operated.facts }, tab.page.mainFrame(), [] as Shortfall[]];
  if (needed(plan).length > 0) await within(ANSWER_MS, ask(frame, 'adoptHandles', operated.paths));
  for (const [need, gatherer] of needed(plan)) {
    if (!('reads' in gatherer)) continue;
    const fallShort = (cause: ShortfallCause) => void shortfalls.push({ need, cause });
    const page = { frame, ignore, behindModals: !visit.facts.afterSteps, fallShort };
    try {
      Object.assign(facts, {
        [need]: await within(
          GATHER_MS,
          traced(need, () => gatherer.reads(page)),
        ),
      });
    } catch (error) {
      if (tab.crashed || error instanceof Unresponsive || isNavigation(error)) throw error;
      fallShort({ kind: 'failed', error: briefCause(error) });
    }
  }
  return { ...facts, shortfalls: [...(facts.shortfalls ?? []), ...secrets.mask({ shortfalls }).shortfalls] };
}

export function operates(plan: GatherPlan): boolean {
  return needed(plan).some(([, gatherer]) => 'operates' in gatherer);
}

function needed({ needs }: GatherPlan): [Need, Gatherer<unknown>][] {
  return (Object.entries(GATHERERS) as [Need, Gatherer<unknown>][]).filter(([need]) => needs.includes(need));
}
