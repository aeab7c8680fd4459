// Scans the pages of one running app.
import { relative, resolve, sep } from 'node:path';

import type {
  AppResult,
  AppScope,
  Capture,
  NextPage,
  Page,
  PageScan,
  ProjectScan,
  ReachedState,
  ScriptReader,
} from '#wasm/tools';

import { visitChangedPages, visitPages } from '../app/pages.js';
import type { ExploredCapture } from '../capture/browser.js';
import { OpenerLedger } from '../capture/explore/ledger.js';
import { machine } from '../core/machine.js';
import { callCore, core } from '../core/tools.js';
import type { ConcealedPages } from './concealed.js';
import { isMissingTarget } from './missing-target.js';
import type { ScanRequest } from './request.js';
import type { RunningApp } from './running-app.js';

export interface AppScanRequest extends ScanRequest {
  /** The result, with no pages yet. */
  blank: ProjectScan;
  scripts: ScriptReader;
  concealed: ConcealedPages;
}

export type DatedResult = AppResult & { builtAt?: number };

export async function scanApp(running: RunningApp, scope: AppScope, request: AppScanRequest): Promise<DatedResult> {
  const [{ app, progress }, { pages, guesses, files, changes }] = [running, scope];
  const { blank, scripts, shard, run, screenshotBudget, signal } = request;
  const kept: PageScan[] = [];
  if (run) for (const page of pages ?? []) await running.routeOf(typeof page === 'string' ? page : page.path);
  const [ledger, { root }] = [new OpenerLedger(), app.project];
  const edited = files?.map((file) => relative(root, resolve(root, file)).replaceAll(sep, '/'));
  const explorable = new Set<Page>();
  const onScanned = () => progress.countState();
  const load = ({ page, audit, found, exploreFor, loadsLazyRoutes }: NextPage) => {
    const screenshots =
      screenshotBudget &&
      ((state: ReachedState) => screenshotBudget.missing(core().observeState(machine, app.project, page, state)));
    const onSteps =
      run && page.steps?.length ? (areExplorable: boolean) => void (areExplorable && explorable.add(page)) : undefined;
    return running.capture(page, {
      audit,
      found,
      routes: pages ? undefined : loadsLazyRoutes ? 'all' : 'loaded',
      inventory: audit && Boolean(run),
      screenshots: screenshots && ((capture) => screenshots({ moves: [], capture })),
      exploration: audit
        ? { page, files: edited, forFiles: exploreFor, ledger, screenshots, onSteps, onScanned, signal }
        : undefined,
    });
  };
  const forms: Form[] = [];
  let builtAt: number | undefined;
  const keep = async (page: Page, capture: ExploredCapture) => {
    const isMissing = run && isMissingTarget(page, app.project.config, capture, explorable.has(page));
    const scanned = await observe(running, page, capture, request, isMissing);
    kept.push(scanned);
    builtAt = laterBuild(builtAt, capture);
    if (capture.formKey) forms.push({ scanned, address: capture.url, key: capture.formKey });
  };
  const [scoped, wanted] = [
    { ...app, project: scope.project },
    { pages, guesses, files, shard, scripts, signal, onCount: progress.countPages.bind(progress) },
  ];
  const { coverage, sources, selection } =
    changes && !pages && changes.widened.length === 0
      ? await visitChangedPages(scoped, changes.files, wanted, { load, keep })
      : await visitPages(scoped, wanted, { load, keep });
  refuseSharedForms(forms);
  if (app.note) coverage.notes.unshift(app.note);
  return { scanned: { ...blank, pages: kept }, coverage, sources, builtAt, widened: selection?.widened ?? [] };
}

async function observe(
  running: RunningApp,
  named: Page,
  capture: ExploredCapture,
  { run, concealed }: AppScanRequest,
  isMissingTarget = false,
): Promise<PageScan> {
  const { app, browser } = running;
  // A user may name a page anywhere, and one outside the app keeps its whole address.
  const path = await running.routeOf(named.path).catch(() => named.path);
  const { states = [], dark, exploration = {} } = capture.explored ?? {};
  const all = [{ moves: [], capture }, ...states];
  const [first, ...rest] = all.map((state) =>
    core().observeState(machine, app.project, { ...named, path: core().shownAddress(path) }, state),
  );
  const scanned = core().withoutRepeats({ ...(first as PageScan), states: rest, exploration });
  if (!run) return scanned;

  const page = concealed.conceal({ ...named, path }, app.project.config, (text) => browser.holdsSecret(text));
  if (isMissingTarget) scanned.exploration = { ...exploration, missingTarget: page };
  for (const [index, each] of [scanned, ...(scanned.states ?? [])].entries()) {
    const { moves, capture } = all[index] as ReachedState;
    if (each.sightings.length === 0) continue;
    const json = JSON.stringify(browser.withoutTokens(capture), (_, value: unknown) =>
      typeof value === 'string' ? value.toWellFormed() : value,
    );
    each.replay = { ...(await callCore((core, system) => core.keepCapture(system, run, page, json))), moves, dark };
  }
  return scanned;
}

/** A page that is only a password form. */
interface Form {
  scanned: PageScan;
  address: string;
  key: string;
}

function refuseSharedForms(forms: Form[]): void {
  const [addresses, keys] = [forms.map(({ address }) => address), forms.map(({ key }) => key)];
  const reasons = core().judgeSharedForms(addresses, keys);
  for (const [index, { scanned }] of forms.entries()) {
    if (reasons[index])
      Object.assign(scanned, { notScanned: reasons[index], notes: [], sightings: [], states: [], exploration: {} });
  }
}

export function laterBuild(known: number | undefined, { builtAt }: Pick<Capture, 'builtAt'>): number | undefined {
  return Math.max(known ?? 0, builtAt ?? 0) || undefined;
}
