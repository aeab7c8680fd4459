import { resolve } from 'node:path';
import type { Page } from 'playwright-core';

import type { Plan, ScanResult } from '#wasm/tools';

import { captureAsGuest } from '../capture/guest.js';
import { machine } from '../core/machine.js';
import { callCore, core } from '../core/tools.js';
import { CoraError } from '../error.js';
import { testText } from '../report/text.js';
import { planScan } from '../scan/plan.js';
import { ProjectTemplates } from '../sources/templates.js';

export interface CheckOptions {
  /** Names this state of the page in the baseline. */
  name?: string;
  /** A folder in the project. The working directory by default. */
  root?: string;
}

/** A page of any release of Playwright. */
export interface TestedPage {
  url(): string;
  frames(): unknown[];
}

/** A worker reads the config once, as it does its tests. */
const plans = new Map<string, Promise<Plan>>();
const templates = new Map<string, ProjectTemplates>();

/**
 * For `expect.extend({ toPassCora })`. It passes where the page, as it is now, has no issue beyond the baseline. It runs
 * the rules that only read, so the test can go on.
 */
export async function toPassCora(
  page: TestedPage,
  options: CheckOptions = {},
): Promise<{ pass: boolean; message: () => string }> {
  if (typeof page?.frames !== 'function')
    throw new CoraError('toPassCora checks a whole page. Write `expect(page).toPassCora()`.');
  const result = await check(page as Page, options);
  // An unchecked page has not failed either, so `.not` must not pass on it.
  if (result.exitCode === 2) throw new CoraError(testText(result));
  return { pass: result.exitCode === 0, message: () => testText(result) };
}

async function check(page: Page, { name = 'test', root: folder = '.' }: CheckOptions): Promise<ScanResult> {
  const plan = await cached(plans, resolve(folder), (root) => planScan({ root }));
  const address = new URL(page.url());
  const { project: scope, blank } = await callCore((core, system) => core.appOfPage(system, plan, address.href));
  const { root, config } = scope.project;
  const capture = await captureAsGuest(page, {
    root,
    config,
    templates: cached(templates, root, (it) => new ProjectTemplates(it)),
  });
  const path = core().shownAddress(address.host ? address.pathname + address.search + address.hash : '/');
  const isDark = await page.evaluate<boolean>(`matchMedia('(prefers-color-scheme: dark)').matches`);
  const state = {
    path,
    name,
    viewport: page.viewportSize() ?? undefined,
    colorScheme: isDark ? ('dark' as const) : undefined,
  };
  const pages = [core().observeState(machine, scope.project, state, { moves: [], capture })];
  const scan = { projects: [{ ...blank, pages }], unrendered: [], leftOut: [], needExample: [], notes: [] };
  return callCore((core, system) => core.judgeTest(system, plan.baselines, scan));
}

function cached<T>(known: Map<string, T>, key: string, make: (key: string) => T): T {
  if (!known.has(key)) known.set(key, make(key));
  return known.get(key) as T;
}
