import { resolve } from 'node:path';

import type { AppRoute, BaselineChange, Baselines, ProjectConfig, Plan, Scan, ScanReport } from '#wasm/tools';

import { loadConfig } from '../config/load.js';
import { callCore } from '../core/tools.js';
import { CoraError } from '../error.js';
import { type About, about, aboutShards } from '../report/about.js';
import type { GateResult } from '../report/gate-result.js';
import { lastReportNames, replacingReport, saveReport } from '../report/save.js';
import { ScreenshotBudget } from './screenshot-budget.js';
import { planScan, type Scope } from './plan.js';
import type { ScanRequest, Watcher } from './request.js';
import { Scanner } from './scanner.js';

export interface ScanOptions extends Scope, Watcher {
  /** Scans only this share of the pages. `index` counts from 1. */
  shard?: { index: number; count: number };
}

/** Scans and compares with the baseline. It writes `.cora/report/`, and leaves no browser or server behind. */
export function gate(options: ScanOptions): Promise<GateResult> {
  return replacingReport(options, () => scanAndConclude(options));
}

async function scanAndConclude(options: ScanOptions): Promise<GateResult> {
  const { shard } = options;
  if (shard) checkShard(shard);
  const plan = await planScan(options);
  const request = { ...orderOf(plan, options), screenshotBudget: new ScreenshotBudget(plan.accepted) };
  const { scan } = await withScanner((scanner) => scanner.scan(plan, request));
  const outcome = await conclude(plan.top, plan.baselines, scan, about(plan.top, request));
  if (shard) outcome.result.shard = { version: 1, ...shard, plan: plan.digest, about: outcome.about, scan };
  return outcome;
}

export function merge(files: string[], baseline?: string): Promise<GateResult> {
  return replacingReport({}, async () => {
    const top = await loadConfig();
    const { scan, about: agreed } = await callCore((core, system) => core.mergeShards(system, files));
    return conclude(top, { root: top.root, flag: baseline && resolve(baseline) }, scan, aboutShards(top, agreed));
  });
}

/** Gives the lines to print, and the scan's result as the baselines then stand, unless every page is gone. */
export async function changeBaselines(options: ScanOptions, asked: BaselineChange) {
  const plan = await planScan(options, { startsBaseline: asked.action === 'accept' });
  const id = asked.action === 'accept' && !options.pages?.length ? asked.issue : undefined;
  const ofTests = id ? await callCore((core, system) => core.acceptFromTests(system, plan.baselines, asked)) : [];
  // Only a test may reach it, and a scan would take minutes to find that out.
  if (id && ofTests.length > 0 && !lastReportNames(plan.top, id)) return { summaries: ofTests };
  const request = orderOf(plan, options);
  const [scan, change] = await withScanner(async (scanner): Promise<[Scan, BaselineChange]> => {
    const { scan } = await scanner.scan(plan, request);
    if (asked.action !== 'prune')
      return [scan, { ...asked, wholeApp: !options.pages?.length && !options.files?.length }];
    const missing = await callCore((core, system) => core.missingRoutes(system, plan.baselines, scan));
    if (options.pages?.length) return [without(missing, scan), { ...asked, gone: missing }];
    return [scan, { ...asked, missing: [...missing, ...(await lackedRoutes(scanner, plan, scan, request))] }];
  });
  const summaries = await callCore((core, system) => core.changeBaselines(system, plan.baselines, scan, change));
  const isAllGone =
    change.action === 'prune' && change.gone?.length && !scan.projects.some(({ pages }) => pages.length);
  return { summaries, result: isAllGone ? undefined : (await judge(plan.baselines, scan)).result };
}

/** A page that is pruned because it is gone has not failed to be scanned. */
function without(gone: AppRoute[], scan: Scan): Scan {
  const projects = scan.projects.map((app) => ({
    ...app,
    pages: app.pages.filter((page) => !gone.some(({ project, route }) => project === app.name && route === page.route)),
  }));
  return { ...scan, projects };
}

/** Asks each app for the routes of its baseline that the scan did not come to, and gives those that it lacks. */
async function lackedRoutes(scanner: Scanner, plan: Plan, scan: Scan, request: ScanRequest): Promise<AppRoute[]> {
  const unvisited = await callCore((core, system) => core.unvisitedRoutes(system, plan.baselines, scan));
  const lacked = [];
  for (const { project: app } of plan.apps) {
    for (const candidate of unvisited.filter(({ project }) => project === app.name)) {
      const [capture] = (
        await scanner.reload(app.project, [{ page: { path: candidate.route } }], request, { found: true })
      ).captures;
      if (capture?.missing) lacked.push(candidate);
    }
  }
  return lacked;
}

function orderOf(plan: Plan, options: ScanOptions): ScanRequest {
  return { ...options, baseUrl: options.baseUrl ?? plan.impliedBaseUrl };
}

async function withScanner<T>(work: (scanner: Scanner) => Promise<T>): Promise<T> {
  const scanner = new Scanner();
  try {
    return await work(scanner);
  } finally {
    await scanner.close();
  }
}

function judge(baselines: Baselines, scan: Scan): Promise<ScanReport> {
  return callCore((core, system) => core.reportScan(system, baselines, scan));
}

async function conclude(top: ProjectConfig, baselines: Baselines, scan: Scan, subject: About): Promise<GateResult> {
  const judged = await judge(baselines, scan);
  return { top, result: judged.result, about: subject, report: await saveReport(top, judged, subject) };
}

function checkShard({ index, count }: NonNullable<ScanRequest['shard']>): void {
  if ([index, count].every(Number.isSafeInteger) && index >= 1 && index <= count) return;
  throw new CoraError('A shard is I/N with I from 1 to N, such as 2/3.');
}
