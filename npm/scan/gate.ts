import { resolve } from 'node:path';

import type { BaselineChange, Baselines, Loaded, Plan, Scan, ScanReport, ScanResult, Shard } from '#wasm/tools';

import { loadConfig } from '../config/load.js';
import { callCore } from '../core/tools.js';
import { CoraError } from '../error.js';
import { saveReport } from '../report/save.js';
import { Album } from './album.js';
import { planScan, type Scope } from './plan.js';
import { type Order, Scanner, type Watcher } from './scanner.js';

export interface ScanOptions extends Scope, Watcher {
  /** Scans only this share of the pages. `index` counts from 1. */
  shard?: { index: number; count: number };
}

/** A result, with the project that it is of and its HTML report's path. */
export interface Gated {
  top: Loaded;
  result: ScanResult & { shard?: Shard };
  report?: string;
}

/** Scans and compares with the baseline. It writes `.cora/report/`, and leaves no browser or server behind. */
export async function gate(options: ScanOptions): Promise<Gated> {
  const { shard } = options;
  if (shard) checkShard(shard);
  const plan = await planScan(options);
  const scan = await scanOnce(plan, { ...options, album: new Album(plan.accepted) });
  const gated = await conclude(plan.top, plan.baselines, scan);
  if (shard) gated.result.shard = { version: 1, ...shard, plan: plan.digest, scan };
  return gated;
}

export async function merge(files: string[], baseline?: string): Promise<Gated> {
  const top = await loadConfig();
  const scan = await callCore<Scan>((core, host) => core.mergeShards(host, files));
  return conclude(top, { root: top.root, flag: baseline && resolve(baseline) }, scan);
}

/** Gives a sentence on each baseline, and the scan's result as the baselines then stand. */
export async function changeBaselines(options: ScanOptions, change: BaselineChange) {
  const plan = await planScan(options, { startsBaseline: change.action === 'accept' });
  const scan = await scanOnce(plan, options);
  const summaries = await callCore<string[]>((core, host) => core.changeBaselines(host, plan.baselines, scan, change));
  return { summaries, result: (await judge(plan.baselines, scan)).result };
}

async function scanOnce(plan: Plan, order: Order): Promise<Scan> {
  const scanner = new Scanner();
  try {
    return await scanner.scan(plan, { ...order, baseUrl: order.baseUrl ?? plan.impliedBaseUrl });
  } finally {
    await scanner.close();
  }
}

function judge(baselines: Baselines, scan: Scan): Promise<ScanReport> {
  return callCore((core, host) => core.reportScan(host, baselines, scan));
}

async function conclude(top: Loaded, baselines: Baselines, scan: Scan): Promise<Gated> {
  const { result, screenshots } = await judge(baselines, scan);
  return { top, result, report: await saveReport(top, result, screenshots) };
}

function checkShard({ index, count }: NonNullable<Order['shard']>): void {
  if ([index, count].every(Number.isSafeInteger) && index >= 1 && index <= count) return;
  throw new CoraError('A shard is I/N with I from 1 to N, such as 2/3.');
}
