import type { Page } from '#wasm/tools';

import type { App } from '../app/servers.js';
import { withoutCredentials } from '../browser/address.js';
import type { Browser, CaptureRequest, ExploredCapture } from '../capture/browser.js';
import { callCore, core } from '../core/tools.js';
import { CoraError } from '../error.js';
import { ProjectTemplates } from '../sources/templates.js';
import { Progress } from './progress.js';
import type { Load, Watcher } from './request.js';

/** An app or a Storybook whose server answers, for the length of one call. */
export class RunningApp {
  readonly progress: Progress;
  readonly #templates: ProjectTemplates;
  #isReleased = false;

  constructor(
    readonly app: App,
    readonly browser: Browser,
    readonly watcher: Watcher,
    readonly releaseServer: () => Promise<void>,
  ) {
    this.progress = new Progress(watcher.onProgress);
    this.#templates = new ProjectTemplates(app.project.root);
  }

  capture(page: Page, wanted: Partial<CaptureRequest>): Promise<ExploredCapture> {
    const load: Load = (wanted) => this.#load(page, wanted);
    return this.watcher.aroundLoad?.(this.app, page, wanted, load) ?? load(wanted);
  }

  async #load(page: Page, wanted: Partial<CaptureRequest>): Promise<ExploredCapture> {
    const { app, browser } = this;
    const { signal } = this.watcher;
    const beforeLoad = () => {
      signal?.throwIfAborted();
      // A scan that has failed leaves pages waiting, and their steps may write.
      if (this.#isReleased) throw new Error('The scan has ended.');
      const verb = wanted.audit === false ? 'Loading' : 'Scanning';
      this.progress.begin(
        core().plainText(`${verb} ${core().shownAddress(page.path)}${page.name ? ` (${page.name})` : ''}`),
      );
    };
    const { root, config } = app.project;
    const { steps, viewport, colorScheme } = page;
    const [url, isStory] = [this.#addressOf(page.path), isStoryPath(page.path)];
    // The app's password must not be typed into another site's form.
    const login = new URL(url).origin === new URL(app.url).origin ? config.browser?.login : undefined;
    const capture = await browser.capture({
      root,
      config: { ...config, browser: { ...config.browser, login } },
      url,
      home: app.url,
      isStory,
      templates: isStory ? undefined : this.#templates,
      steps,
      viewport,
      colorScheme,
      beforeLoad,
      ...wanted,
    });
    // A page's states are left where a scan is cancelled.
    signal?.throwIfAborted();
    return capture;
  }

  /** It throws for a page outside the app. */
  async routeOf(path: string): Promise<string> {
    const address = withoutCredentials(this.#addressOf(path));
    return isStoryPath(path) ? path : callCore((core, system) => core.routeInApp(system, address, this.app.url));
  }

  /** Of a file at the top of a Storybook, which may be served from a folder. */
  inStorybook(file: string): string {
    return new URL(file, this.app.url.replace(/(\/index\.html|\/)?([?#].*)?$/, '/')).href;
  }

  async release(): Promise<void> {
    this.#isReleased = true;
    await Promise.all([this.releaseServer(), this.#templates.close()]);
  }

  #addressOf(path: string): string {
    const story = core().storyAddress(path);
    if (story) return this.inStorybook(story);
    if (URL.canParse(path, this.app.url)) return new URL(path, this.app.url).href;
    throw new CoraError(core().plainText(`"${path}" is not a page. Name one by its path, such as "/orders".`));
  }
}

export function isStoryPath(path: string): boolean {
  return core().storyAddress(path) !== undefined;
}
