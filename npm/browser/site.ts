import pLimit from 'p-limit';
import type { Browser } from 'playwright-core';

import type { Arrival, Capture, Config, Failure, Login } from '#wasm/tools';

import { core } from '../core/tools.js';
import { checkSettings } from './audit.js';
import { capturePage, type CaptureRequest } from './capture.js';
import { setFence } from './fence.js';
import { ask } from './script.js';
import type { Secrets } from './secrets.js';
import type { StorageState } from './storage-state.js';
import { Tab } from './tab.js';
import { judge, Visit } from './visit.js';

/** A refused sign-in is not tried again for every page, which could lock the account. */
const REFUSAL_MS = 30_000;

/** One app in one browser: its idle tabs, and its sign-in. */
export class Site {
  #idle: Tab[] = [];
  #loginContent: Arrival['loginContent'];
  #refusal: { failure: Failure; until: number } | undefined;
  /** A session is one tab's, since a server may replace its cookie with every page. */
  #oneAtATime = pLimit(1);

  constructor(
    readonly browser: Browser,
    readonly origin: string,
    readonly config: Config,
    readonly storageState: StorageState,
    readonly secrets: Secrets,
  ) {}

  capture(request: CaptureRequest): Promise<Capture> {
    const { login } = this.config.browser ?? {};
    if (login) return this.#oneAtATime(() => this.#captureSignedIn(request, login));
    const work = async () => this.#finish(await this.#visit(await this.#tab(), request), request);
    return this.storageState ? this.#oneAtATime(work) : work();
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((tab) => tab.close()));
  }

  async #captureSignedIn(request: CaptureRequest, login: Login): Promise<Capture> {
    const loginUrl = new URL(login.path, this.origin).href;
    const arrive = (tab: Tab) => this.#visit(tab, request, { loginUrl, loginContent: this.#loginContent });
    const tab = await this.#tab();
    let visit = tab.signedIn && (await arrive(tab));
    if (!visit || visit.judge().signedOut) {
      await tab.close();
      const signedIn = await this.#signIn(loginUrl, login);
      if (!(signedIn instanceof Tab)) return failedCapture(request.url, signedIn, this.secrets);
      visit = await arrive(signedIn);
    }
    if (request.url !== loginUrl || !visit.judge().redirected) return this.#finish(visit, request);

    // The sign-in page is a target too, and only shows itself to those who are signed out.
    this.#release(visit.tab);
    const anonymous = await Tab.open(this.browser, this.origin);
    return capturePage(await this.#visit(anonymous, request), request).finally(() => anonymous.close());
  }

  async #signIn(loginUrl: string, { steps }: Login): Promise<Tab | Failure> {
    if (this.#refusal && Date.now() < this.#refusal.until) return this.#refusal.failure;
    const tab = await Tab.open(this.browser, this.origin);
    return closingOnError(tab, async () => {
      const visit = new Visit(tab, { requested: loginUrl }, this.config.ignore ?? [], this.secrets);
      await visit.load();
      if (!visit.judgeSignIn()) {
        this.#loginContent = visit.facts.loginContent = visit.facts.content;
        await visit.takeSteps(steps);
      }
      const reason = visit.judgeSignIn();
      if (!reason) return Object.assign(tab, { signedIn: await ask(tab.page.mainFrame(), 'savedStorage') });
      const failure: Failure = { kind: 'login', reason };
      if (visit.facts.afterSteps) this.#refusal = { failure, until: Date.now() + REFUSAL_MS };
      await tab.close();
      return failure;
    });
  }

  #visit(tab: Tab, { url, viewport, found = false }: CaptureRequest, known?: Arrival): Promise<Visit> {
    const visit = new Visit(tab, { ...known, requested: url }, this.config.ignore ?? [], this.secrets);
    return closingOnError(tab, async () => {
      await setFence(tab, found && !core().isActionAt(url));
      await visit.load(viewport);
      return visit;
    });
  }

  async #finish(visit: Visit, request: CaptureRequest): Promise<Capture> {
    const { tab } = visit;
    const capture = await closingOnError(tab, async () => {
      if (!visit.judge().notScanned) await visit.takeSteps(request.steps ?? []);
      return capturePage(visit, request);
    });
    // A step leaves the pointer where it clicked, and a failed load an error page that is still on its way.
    if (request.steps?.length) await tab.page.mouse.move(-1, -1).catch(() => {});
    if (visit.facts.content || tab.signedIn) this.#release(tab);
    else await tab.close();
    return capture;
  }

  async #tab(): Promise<Tab> {
    for (let tab = this.#idle.pop(); tab; tab = this.#idle.pop()) {
      if (await tab.reclaim()) return tab;
      await tab.close();
    }
    const tab = await Tab.open(this.browser, this.origin, this.storageState);
    await closingOnError(tab, () => checkSettings(tab.page.mainFrame(), this.config));
    return tab;
  }

  #release(tab: Tab): void {
    tab.release();
    this.#idle.push(tab);
  }
}

export function failedCapture(url: string, failure: Failure, secrets: Secrets): Capture {
  return { ...core().emptyCapture(), url, notScanned: judge({ requested: url, failure }, secrets).notScanned };
}

async function closingOnError<T>(tab: Tab, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    await tab.close();
    throw error;
  }
}
