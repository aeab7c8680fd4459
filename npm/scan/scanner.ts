import { relative, resolve, sep } from 'node:path';

import type {
  AppResult,
  Capture,
  FixerRun,
  ProjectConfig,
  ReachedState,
  NextPage,
  Page,
  PageScan,
  Plan,
  PlannedApp,
  Scan,
  ScannedApp,
  ScriptReader,
} from '#wasm/tools';

import { visitPages } from '../app/pages.js';
import { scriptReader } from '../app/scripts.js';
import { type App, Servers } from '../app/servers.js';
import { withoutCredentials } from '../browser/address.js';
import type { Browser, CaptureRequest, ExploredCapture } from '../capture/browser.js';
import { OpenerLedger } from '../capture/explore/ledger.js';
import type { InspectionRequest } from '../capture/request.js';
import { machine } from '../core/machine.js';
import { callCore, core } from '../core/tools.js';
import { CoraError } from '../error.js';
import type { ScreenshotBudget } from './screenshot-budget.js';
import { ConcealedPages } from './concealed.js';
import { isMissingTarget } from './missing-target.js';
import { captureShowings, type Showing } from './showings.js';

export interface Watcher {
  onProgress?: (message: string) => void;
  signal?: AbortSignal;
}

export interface ScanRequest extends Watcher {
  baseUrl?: string;
  shard?: { index: number; count: number };
  screenshotBudget?: ScreenshotBudget;
  /** Marks an agent's scan, which keeps to the app's origin and is remembered for `verify_fix`. */
  run?: FixerRun;
}

/** A browser and the apps' servers, started when first needed and kept until `close`. */
export class Scanner {
  #loading?: Promise<Browser>;
  readonly #servers: Servers;
  readonly #concealed = new ConcealedPages();

  /** One that is `lasting` serves calls between which the project is edited. */
  constructor({ lasting = false } = {}) {
    this.#servers = new Servers(lasting);
  }

  async scan(plan: Plan, request: ScanRequest): Promise<{ scan: Scan; apps: ScannedApp[] }> {
    const [results, apps, scripts] = [[] as AppResult[], [] as ScannedApp[], scriptReader()];
    for (const app of plan.apps) {
      const { builtAt, ...result } = await this.#scanApp(app, request, scripts);
      results.push(result);
      apps.push({ root: app.project.project.root, sources: result.sources, builtAt });
    }
    return { scan: core().gatherScan(machine, scripts, plan, results), apps };
  }

  /** Loads the states again, each with an inventory of its elements. Pages that were `found` lead to no action. */
  async reload(project: ProjectConfig, showings: Showing[], request: ScanRequest, { found = false } = {}) {
    const app = await this.#open(project, request);
    const browser = await this.#browser();
    const load = (page: Page, wanted: Partial<CaptureRequest>) =>
      this.#capture(app, page, request, { ...wanted, inventory: true, found });
    const work = async () =>
      captureShowings(
        showings.map((each) => ({ ...each, page: this.#concealed.reveal(each.page, project.config) })),
        load,
      );
    const { pages, ...captured } = await work().finally(() => this.#servers.release(app));
    const visits = pages.map((capture) => ({ ...capture, missing: false, links: [] }));
    const [sources, builtAt] = [core().sourcesOfVisits(app.url, visits), pages.reduce(laterBuild, undefined)];
    return {
      captures: captured.captures.map((capture) => browser.withoutTokens(capture)),
      inOtherScheme: captured.inOtherScheme.map((capture) => capture && browser.withoutTokens(capture)),
      apps: [{ root: project.root, sources, builtAt }] satisfies ScannedApp[],
    };
  }

  /** Loads one of an agent's pages, and keeps nothing of it. */
  async inspect(project: ProjectConfig, page: Page, request: ScanRequest, inspection: InspectionRequest) {
    const app = await this.#open(project, request);
    const capture = routeIn(app, page.path).then(() => this.#capture(app, page, request, { inspection }));
    return capture.finally(() => this.#servers.release(app));
  }

  async close(): Promise<void> {
    await Promise.all([this.#loading?.then((browser) => browser.close()), this.#servers.close()]);
  }

  async #scanApp(
    { project, blank }: PlannedApp,
    request: ScanRequest,
    scripts: ScriptReader,
  ): Promise<AppResult & { builtAt?: number }> {
    const { pages, guesses, files } = project;
    const { shard, run, screenshotBudget, signal } = request;
    const app = await this.#open(project.project, request);
    const kept: PageScan[] = [];
    if (run) for (const page of pages ?? []) await routeIn(app, typeof page === 'string' ? page : page.path);
    const [ledger, { root }] = [new OpenerLedger(), app.project];
    const edited = files?.map((file) => relative(root, resolve(root, file)).replaceAll(sep, '/'));
    const explorable = new Set<Page>();
    const load = ({ page, audit, found, exploreFor }: NextPage) => {
      const screenshots =
        screenshotBudget &&
        ((state: ReachedState) => screenshotBudget.missing(core().observeState(machine, app.project, page, state)));
      const onSteps =
        run && page.steps?.length
          ? (areExplorable: boolean) => void (areExplorable && explorable.add(page))
          : undefined;
      return this.#capture(app, page, request, {
        audit,
        found,
        inventory: audit && Boolean(run),
        screenshots: screenshots && ((capture) => screenshots({ moves: [], capture })),
        exploration: audit
          ? { page, files: edited, forFiles: exploreFor, ledger, screenshots, onSteps, signal }
          : undefined,
      });
    };
    const forms: Form[] = [];
    let builtAt: number | undefined;
    const keep = async (page: Page, capture: ExploredCapture) => {
      const isMissing = run && isMissingTarget(page, app.project.config, capture, explorable.has(page));
      const scanned = await this.#observe(app, page, capture, run, isMissing);
      kept.push(scanned);
      builtAt = laterBuild(builtAt, capture);
      if (capture.formKey) forms.push({ scanned, address: capture.url, key: capture.formKey });
    };
    const { coverage, sources } = await visitPages(
      app,
      { pages, guesses, files, shard, scripts, signal },
      { load, keep },
    ).finally(() => this.#servers.release(app));
    refuseSharedForms(forms);
    if (app.note) coverage.notes.unshift(app.note);
    return { scanned: { ...blank, pages: kept }, coverage, sources, builtAt };
  }

  async #open(project: ProjectConfig, { baseUrl, onProgress, signal }: ScanRequest): Promise<App> {
    const [app] = await Promise.all([
      this.#servers.open(project, { baseUrl, onProgress, signal }),
      this.#browser().then((browser) => browser.start(project)),
    ]);
    return app;
  }

  /** Playwright takes a while to load, so that happens while the app's server starts. */
  #browser(): Promise<Browser> {
    return (this.#loading ??= import('../capture/browser.js').then(({ Browser }) => new Browser()));
  }

  async #capture(
    app: App,
    page: Page,
    { onProgress, signal }: Watcher,
    wanted: Partial<CaptureRequest>,
  ): Promise<ExploredCapture> {
    signal?.throwIfAborted();
    onProgress?.(core().plainText(`Scanning ${core().shownAddress(page.path)}${page.name ? ` (${page.name})` : ''}`));
    const { root, config } = app.project;
    const { steps, viewport, colorScheme } = page;
    const url = addressOf(app, page.path);
    // The app's password must not be typed into another site's form.
    const login = new URL(url).origin === new URL(app.url).origin ? config.browser?.login : undefined;
    const capture = await (
      await this.#browser()
    ).capture({
      root,
      config: { ...config, browser: { ...config.browser, login } },
      url,
      home: app.url,
      steps,
      viewport,
      colorScheme,
      ...wanted,
    });
    // A page's states are left where a scan is cancelled.
    signal?.throwIfAborted();
    return capture;
  }

  async #observe(
    app: App,
    named: Page,
    capture: ExploredCapture,
    run?: FixerRun,
    isMissingTarget = false,
  ): Promise<PageScan> {
    // A user may name a page anywhere, and one outside the app keeps its whole address.
    const path = await routeIn(app, named.path).catch(() => named.path);
    const { states = [], dark, exploration = {} } = capture.explored ?? {};
    const all = [{ moves: [], capture }, ...states];
    const [first, ...rest] = all.map((state) =>
      core().observeState(machine, app.project, { ...named, path: core().shownAddress(path) }, state),
    );
    const scanned = core().withoutRepeats({ ...(first as PageScan), states: rest, exploration });
    if (!run) return scanned;

    const browser = await this.#browser();
    const page = this.#concealed.conceal({ ...named, path }, app.project.config, (text) => browser.holdsSecret(text));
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

function laterBuild(known: number | undefined, { builtAt }: Capture): number | undefined {
  return Math.max(known ?? 0, builtAt ?? 0) || undefined;
}

function routeIn(app: App, path: string): Promise<string> {
  return callCore((core, system) => core.routeInApp(system, withoutCredentials(addressOf(app, path)), app.url));
}

function addressOf(app: App, path: string): string {
  if (URL.canParse(path, app.url)) return new URL(path, app.url).href;
  throw new CoraError(core().plainText(`"${path}" is not a page. Name one by its path, such as "/orders".`));
}
