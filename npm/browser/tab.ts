import type { Browser, BrowserContext, BrowserContextOptions, CDPSession, Page } from 'playwright-core';

import type { Area, ColorScheme, Page as Target, Viewport } from '#wasm/tools';

import { causeOf } from '../error.js';
import { isLoopback, type Server } from './address.js';
import { within } from './deadline.js';
import { evaluateThrough } from './evaluate.js';
import type { SavedStorage } from '../probe/storage.js';
import { Recording } from './recording.js';
import { ask, probeScript } from './script.js';
import type { StorageState } from './storage-state.js';
import { Traffic } from './traffic.js';

export const DEFAULT_VIEWPORT = { width: 1280, height: 720 };
/** WCAG 1.4.10 asks nothing of the height of a page that scrolls down. */
export const NARROW = { width: 320, height: 640 };
/** Long enough for a dev server's first compile. */
export const LOAD_MS = 120_000;
const RESET_MS = 10_000;
/** Left alone, the browser keeps hundreds of unloaded pages before it collects them. */
const PAGES_BETWEEN_COLLECTIONS = 20;

/**
 * A tab with cookies and storage of its own. It is used for page after page, since a new one costs a process and a
 * cold cache, and is reset between them, so that no page's result depends on the pages before it.
 */
export class Tab {
  readonly traffic: Traffic;
  readonly recording: Recording;
  crashed = false;
  /** What each page starts with. A tab that is signed in also keeps its cookies, which the server may renew. */
  signedIn: Pick<SavedStorage, 'local' | 'session'> | undefined;
  /** Of the window. It is emulated, since a real window would lay its toolbar out again at each change. */
  size: Viewport = { width: 0, height: 0 };
  /** How long a released page is left open, in case another follows at once. */
  parksAfterMs = 500;
  #session: Promise<CDPSession> | undefined;
  #ready: Promise<unknown> = Promise.resolve();
  #parking: NodeJS.Timeout | undefined;
  #resets = 0;
  #scheme: ColorScheme = 'light';

  static async open(
    browser: Browser,
    { origin, credentials }: Server,
    storageState?: StorageState,
    options?: BrowserContextOptions,
  ): Promise<Tab> {
    const context = await browser.newContext({
      ...options,
      storageState,
      httpCredentials: credentials && { ...credentials, origin },
      viewport: null,
      acceptDownloads: false,
      // A dev server's certificate is its own.
      ignoreHTTPSErrors: isLoopback(new URL(origin).hostname),
    });
    await context.addInitScript(probeScript());
    const tab = new Tab(context, await context.newPage(), origin);
    evaluateThrough(await tab.devTools(), tab.page);
    if (storageState) {
      const saved = storageState.origins.find((each) => each.origin === origin)?.localStorage ?? [];
      tab.signedIn = { local: Object.fromEntries(saved.map(({ name, value }) => [name, value])), session: {} };
    }
    return tab;
  }

  private constructor(
    readonly context: BrowserContext,
    readonly page: Page,
    readonly origin: string,
  ) {
    this.traffic = new Traffic(page, origin);
    this.recording = new Recording(context, page);
    page.on('crash', () => (this.crashed = true));
    page.on('close', () => (this.crashed = true));
    page.on('popup', (popup) => void popup.close().catch(() => {}));
    page.on(
      'dialog',
      (dialog) => void (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()).catch(() => {}),
    );
  }

  devTools(): Promise<CDPSession> {
    // The session would wait for the tab's next document.
    if (this.crashed) return Promise.reject(new Error('Target crashed'));
    return (this.#session ??= this.context.newCDPSession(this.page));
  }

  /** Whether the window had another size. */
  async resize({ width, height }: Viewport): Promise<boolean> {
    if (width === this.size.width && height === this.size.height) return false;
    const devTools = await this.devTools();
    await devTools.send('Emulation.setDeviceMetricsOverride', {
      ...{ width, height, screenWidth: width, screenHeight: height, deviceScaleFactor: 1, mobile: false },
      screenOrientation: { angle: 0, type: 'landscapePrimary' },
    });
    this.size = { width, height };
    return true;
  }

  /** A PNG in base64, of an area of the document that is on the screen. Playwright's own would end the emulation. */
  async picture(area: Area, { optimizeForSpeed = false } = {}): Promise<string> {
    const [devTools, clip] = [await this.devTools(), { ...area, scale: 1 }];
    return (await devTools.send('Page.captureScreenshot', { clip, optimizeForSpeed })).data;
  }

  async prefer(colorScheme: ColorScheme): Promise<void> {
    if (colorScheme !== this.#scheme) await this.page.emulateMedia({ colorScheme });
    this.#scheme = colorScheme;
  }

  async goTo(url: string, { viewport, colorScheme }: Pick<Target, 'viewport' | 'colorScheme'> = {}): Promise<void> {
    await this.resize(viewport ?? DEFAULT_VIEWPORT);
    await this.prefer(colorScheme ?? 'light');
    // A change of the fragment alone would load nothing.
    if (url.includes('#')) await this.page.goto('about:blank');
    this.traffic.status = undefined;
    this.traffic.origins.clear();
    const load = () => this.page.goto(url, { waitUntil: 'commit', timeout: LOAD_MS });
    await load().catch(async (error: unknown) => {
      // After an edit, a dev server reloads the page that the tab still shows, and that cancels this load.
      if (!causeOf(error).includes('net::ERR_ABORTED')) throw error;
      await this.page.goto('about:blank');
      await load();
    });
  }

  /** Resets the tab in the background. A page that is left open would go on polling and reloading, so it is unloaded. */
  release(): void {
    const then = (work: () => Promise<unknown>) => {
      this.#ready = this.#ready.then(() => within(RESET_MS, work())).catch(() => (this.crashed = true));
    };
    this.recording.reset({ isOn: false });
    then(() => this.#reset());
    this.#parking = setTimeout(() => then(() => this.page.goto('about:blank')), this.parksAfterMs).unref();
  }

  /** Whether the tab is fit for another page. */
  async reclaim(): Promise<boolean> {
    clearTimeout(this.#parking);
    await this.#ready;
    return !this.crashed;
  }

  async close(): Promise<void> {
    clearTimeout(this.#parking);
    await this.context.close().catch(() => {});
  }

  async #reset(): Promise<void> {
    const devTools = await this.devTools();
    // A service worker would answer with its copy from before an edit.
    const storageTypes = `cache_storage,service_workers${this.signedIn ? '' : ',local_storage,indexeddb'}`;
    const { mayBeStale } = this.traffic;
    this.traffic.mayBeStale = false;
    await Promise.all([
      this.page.url().startsWith(`${this.origin}/`) &&
        ask(this.page.mainFrame(), 'resetStorage', this.signedIn ?? { local: {}, session: {} }),
      !this.signedIn && this.context.clearCookies(),
      devTools.send('Storage.clearDataForOrigin', { origin: this.origin, storageTypes }),
      mayBeStale && devTools.send('Network.clearBrowserCache'),
      ++this.#resets % PAGES_BETWEEN_COLLECTIONS === 0 && this.page.requestGC(),
    ]);
  }
}
