import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Browser as Chromium } from 'playwright-core';

import type { Capture, Config, Failure } from '#wasm/tools';

import { callCore, core } from '../core/tools.js';
import { CoraError } from '../error.js';
import { isLoopback, type Server, serverOf, withoutCredentials } from '../browser/address.js';
import type { ExploredCapture } from './explore/index.js';
import type { CaptureRequest, PlannedCapture } from './request.js';
import { Unresponsive } from '../browser/deadline.js';
import { launch } from '../browser/launch.js';
import { briefCause, isOfLostTab } from '../browser/problem.js';
import { Secrets } from '../browser/secrets.js';
import { isNavigation, Reloading } from '../browser/settle.js';
import { failedCapture, AppSession } from './app-session.js';
import { operates } from './facts.js';
import { requireVariables } from '../browser/steps.js';
import { readStorageState } from '../browser/storage-state.js';

export type { CaptureRequest, ExploredCapture };

/** How many pages are worth loading at once. */
const TABS = Math.min(4, Math.max(2, Math.floor(availableParallelism() / 2)));
/** A page that is operated spends a third of its time waiting to settle, which leaves room for another. */
const OPERATED_TABS = Math.max(3, TABS);

/** A failure that may not happen a second time. */
class Interruption {
  constructor(readonly failure: Failure) {}
}

/** Starts a browser when it is first needed, keeps it until it is closed, and replaces one that has died. */
export class Browser {
  #running = new Map<string, Promise<Chromium>>();
  #sessions = new Map<string, { settings: string; session: AppSession }>();
  #queue = pLimit(TABS);
  #secrets = new Secrets();
  #closed = false;

  async start({ root, config }: { root: string; config: Config }): Promise<void> {
    await this.#chromium(root, config);
  }

  /** A page's trouble is its capture's `notScanned`. Only a browser that cannot be had, or bad config, throws. */
  async capture(given: CaptureRequest): Promise<ExploredCapture> {
    requireVariables([...(given.steps ?? []), ...(given.config.browser?.login?.steps ?? [])]);
    const server = serverOf(given.url, given.home);
    // A page whose own address holds credentials cannot fetch a relative one.
    const request = {
      ...given,
      ...(await plansOf(given, server)),
      url: withoutCredentials(given.url),
      home: given.home && withoutCredentials(given.home),
    };
    if (server.credentials) this.#secrets.add(server.credentials.password);
    this.#secrets.addTokensOf(request.url);
    this.#queue.concurrency = operates(request.statePlan) ? OPERATED_TABS : TABS;
    return this.#queue(async () => {
      request.beforeLoad?.();
      // The first failure may be that of a browser that died, or of a page that its dev server reloaded.
      const first = await this.#attempt(request, server);
      const outcome = first instanceof Interruption ? await this.#attempt(request, server) : first;
      const result = outcome instanceof Interruption ? outcome.failure : outcome;
      return 'kind' in result ? failedCapture(request.url, result, this.#secrets) : result;
    });
  }

  /** A capture as it may be written to a file. */
  withoutTokens(capture: ExploredCapture): Capture {
    const ofSearch = { links: [], stateLinks: undefined, routeTables: undefined };
    return this.#secrets.mask({ ...capture, ...ofSearch, explored: undefined }, { toStore: true });
  }

  holdsSecret(text: string): boolean {
    return this.#secrets.areIn(text);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled([...this.#running.values()].map(async (running) => (await running).close()));
  }

  async #attempt(request: PlannedCapture, server: Server): Promise<ExploredCapture | Failure | Interruption> {
    if (this.#closed) return { kind: 'crashed' };
    try {
      return await (await this.#session(request, server)).capture(request);
    } catch (error) {
      if (error instanceof CoraError) throw error;
      if (error instanceof Unresponsive) return { kind: 'unresponsive' };
      if (error instanceof Reloading) return { kind: 'reloading' };
      if (isNavigation(error)) return new Interruption({ kind: 'reloading' });
      const cause = briefCause(error);
      return new Interruption(isOfLostTab(cause) ? { kind: 'crashed' } : { kind: 'broken', cause });
    }
  }

  async #session({ root, config }: CaptureRequest, server: Server): Promise<AppSession> {
    const storageState = await readStorageState(root, config);
    const chromium = await this.#chromium(root, config);
    const { origin } = server;
    const settings = JSON.stringify([config.browser, config.ignore, storageState, server]);
    const known = this.#sessions.get(`${root} ${origin}`);
    if (known?.settings === settings && known.session.browser === chromium) return known.session;
    void known?.session.close();
    const session = new AppSession(chromium, server, config, storageState, this.#secrets);
    this.#sessions.set(`${root} ${origin}`, { settings, session });
    return session;
  }

  #chromium(root: string, { browser: settings = {} }: Config): Promise<Chromium> {
    const key = JSON.stringify([settings.endpoint, settings.executablePath]);
    let running = this.#running.get(key);
    if (!running) {
      const forget = () => this.#running.delete(key);
      this.#running.set(key, (running = launch(root, settings)));
      running.then((chromium) => chromium.on('disconnected', forget), forget);
    }
    return running;
  }
}

async function plansOf(
  { config, audit, inspection, isStory }: CaptureRequest,
  { origin, credentials }: Server,
): Promise<Pick<PlannedCapture, 'plan' | 'statePlan'>> {
  const { login, storageState } = config.browser ?? {};
  const isLocalGuest = isLoopback(new URL(origin).hostname) && !login && !storageState && !credentials;
  const whole = await callCore((core, system) => core.planGathering(system, config, isLocalGuest));
  const plan = isStory ? core().narrowPlan(whole, 'component') : whole;
  const needs: typeof plan.needs = inspection ? ['tabWalk'] : [];
  return {
    plan: inspection || audit === false ? { ...plan, needs, axeRules: [], ownRules: [] } : plan,
    statePlan: plan,
  };
}
