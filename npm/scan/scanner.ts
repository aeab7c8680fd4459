import type { AppScope, AppSources, Page, Plan, PlannedApp, ProjectConfig, Scan, ScannedApp } from '#wasm/tools';

import { fetchText } from '../app/http.js';
import { scriptReader } from '../app/scripts.js';
import { Servers } from '../app/servers.js';
import type { Browser, CaptureRequest } from '../capture/browser.js';
import type { InspectionRequest } from '../capture/request.js';
import { machine } from '../core/machine.js';
import { callCore, core } from '../core/tools.js';
import { CoraError } from '../error.js';
import { type AppScanRequest, type DatedResult, laterBuild, scanApp } from './app-scan.js';
import { ConcealedPages } from './concealed.js';
import type { ScanRequest } from './request.js';
import { isStoryPath, RunningApp } from './running-app.js';
import { captureShowings, type Showing } from './showings.js';

/** A browser and the apps' servers, started when first needed and kept until `close`. */
export class Scanner {
  #loading?: Promise<Browser>;
  readonly #servers: Servers;
  readonly #storybooks: Servers;
  readonly #concealed = new ConcealedPages();

  /** One that is `lasting` serves calls between which the project is edited. */
  constructor({ lasting = false } = {}) {
    [this.#servers, this.#storybooks] = [new Servers(lasting), new Servers(lasting)];
  }

  async scan(plan: Plan, request: ScanRequest): Promise<{ scan: Scan; apps: ScannedApp[] }> {
    const [results, scripts] = [[] as DatedResult[], scriptReader()];
    for (const { project, blank } of plan.apps)
      results.push(await this.#scanProject(project, { ...request, blank, scripts, concealed: this.#concealed }));
    const rootOf = (at: number) => (plan.apps[at] as PlannedApp).project.project.root;
    const apps = results.map(({ sources, builtAt }, at) => ({ root: rootOf(at), sources, builtAt }));
    return { scan: core().gatherScan(machine, scripts, plan, results), apps };
  }

  /** Loads the states again, each with an inventory of its elements. Pages that were `found` lead to no action. */
  async reload(project: ProjectConfig, showings: Showing[], request: ScanRequest, { found = false } = {}) {
    const opened = new Map<boolean, RunningApp>();
    const load = (page: Page, wanted: Partial<CaptureRequest>) =>
      (opened.get(isStoryPath(page.path)) as RunningApp).capture(page, { ...wanted, inventory: true, found });
    const work = async () => {
      for (const isStory of new Set(showings.map(({ page }) => isStoryPath(page.path))))
        opened.set(isStory, await this.#open(project, request, isStory));
      const revealed = showings.map((each) => ({ ...each, page: this.#concealed.reveal(each.page, project.config) }));
      return captureShowings(revealed, load);
    };
    const { pages, ...captured } = await work().finally(() =>
      Promise.all([...opened.values()].map((running) => running.release())),
    );
    const { app, browser } = (opened.get(false) ?? opened.get(true)) as RunningApp;
    const visits = pages.map(({ path, capture }) => ({
      ...capture,
      ...{ url: isStoryPath(path) ? path : capture.url, missing: false, links: [] },
    }));
    const [sources, builtAt] = [core().sourcesOfVisits(app.url, visits), visits.reduce(laterBuild, undefined)];
    return {
      captures: captured.captures.map((capture) => browser.withoutTokens(capture)),
      inOtherScheme: captured.inOtherScheme.map((capture) => capture && browser.withoutTokens(capture)),
      apps: [{ root: project.root, sources, builtAt }] satisfies ScannedApp[],
    };
  }

  /** Loads one of an agent's pages, and keeps nothing of it. */
  async inspect(project: ProjectConfig, page: Page, request: ScanRequest, inspection: InspectionRequest) {
    const running = await this.#open(project, request, isStoryPath(page.path));
    const capture = running.routeOf(page.path).then(() => running.capture(page, { inspection }));
    return capture.finally(() => running.release());
  }

  async close(): Promise<void> {
    await Promise.all([
      this.#loading?.then((browser) => browser.close()),
      this.#servers.close(),
      this.#storybooks.close(),
    ]);
  }

  async #scanProject(scope: AppScope, request: AppScanRequest): Promise<DatedResult> {
    const { app, storybook } = await callCore((core, system) =>
      core.partsOfScan(system, scope, Boolean(request.baseUrl)),
    );
    let ofApp = core().emptyAppResult(request.blank) as DatedResult;
    if (app) {
      const running = await this.#open(scope.project, request, false);
      ofApp = await scanApp(running, app, request).finally(() => running.release());
    }
    const ofStories = storybook && (await this.#scanStories(scope.project, storybook, ofApp.sources, request));
    return ofStories
      ? { ...core().withStories(ofApp, ofStories), builtAt: laterBuild(ofApp.builtAt, ofStories) }
      : ofApp;
  }

  /** Nothing where the app's pages have shown all the files that stories could. */
  async #scanStories(project: ProjectConfig, given: AppScope, ofApp: AppSources, request: AppScanRequest) {
    const { scripts, signal } = request;
    const isForFiles = given.files !== undefined && given.pages === undefined;
    const scope = isForFiles ? { ...given, files: core().filesForStories(machine, scripts, given, ofApp) } : given;
    if (isForFiles && scope.files?.length === 0) return undefined;
    const running = await this.#open(project, request, true);
    try {
      const index = scope.pages ? undefined : await fetchText(running.inStorybook('index.json'), signal);
      const chosen = index && (await callCore((core, system) => core.chooseStories(system, scripts, scope, index)));
      if (chosen?.pages.length === 0) return undefined;
      const result = await scanApp(running, { ...scope, pages: chosen?.pages ?? scope.pages }, request);
      result.coverage.notes.push(...(chosen?.notes ?? []));
      return result;
    } finally {
      await running.release();
    }
  }

  async #open(given: ProjectConfig, request: ScanRequest, isStorybook: boolean): Promise<RunningApp> {
    const project = isStorybook ? await callCore((core, system) => core.asStorybook(system, given)) : given;
    const servers = isStorybook ? this.#storybooks : this.#servers;
    const { baseUrl, onProgress, signal } = request;
    const reword = (message: string) => (isStorybook ? core().ofStorybook(message) : message);
    const options = { baseUrl: isStorybook ? undefined : baseUrl, signal };
    const [app, browser] = await Promise.all([
      servers
        .open(project, { ...options, onProgress: (message) => onProgress?.(reword(message)) })
        .catch((error: unknown) => {
          throw error instanceof CoraError ? new CoraError(reword(error.message)) : error;
        }),
      this.#browser().then(async (browser) => (await browser.start(project), browser)),
    ]);
    return new RunningApp(app, browser, request, () => servers.release(app));
  }

  /** Playwright takes a while to load, so that happens while the app's server starts. */
  #browser(): Promise<Browser> {
    return (this.#loading ??= import('../capture/browser.js').then(({ Browser }) => new Browser()));
  }
}
