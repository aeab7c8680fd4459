import pLimit from 'p-limit';
import type { Browser } from 'playwright-core';

import type { Arrival, Capture, Config, Failure, Login } from '#wasm/tools';

import { core } from '../core/tools.js';
import type { Server } from '../browser/address.js';
import { problem } from '../browser/problem.js';
import { operates } from './facts.js';
import { capturePage } from './capture.js';
import { CopyLoader } from './copy-loader.js';
import { explore, type ExploredCapture, explores } from './explore/index.js';
import { OpenerLedger, type PageTurn } from './explore/ledger.js';
import { GuardedCopy } from './guarded-copy.js';
import type { PlannedCapture } from './request.js';
import { readRouteTables } from './route-tables.js';
import { setFence } from '../browser/fence.js';
import { ask } from '../browser/script.js';
import type { Secrets } from '../browser/secrets.js';
import { servesAny, type StorageState } from '../browser/storage-state.js';
import { Tab } from '../browser/tab.js';
import { traced } from '../browser/tracing.js';
import { judge, Visit } from '../browser/visit.js';

/** A refused sign-in is not tried again for every page, which could lock the account. */
const REFUSAL_MS = 30_000;
/** Deep enough to fit no route with one or two parameters. */
const NO_PAGE = 'no-such-page/asked-for/by-cora';

/** One app in one browser: its idle tabs, and its sign-in. */
export class AppSession {
  #idle: Tab[] = [];
  #loginContent: Arrival['loginContent'];
  #refusal: { failure: Failure; until: number } | undefined;
  /** A session is one tab's, since a server may replace its cookie with every page. */
  #oneAtATime = pLimit(1);

  constructor(
    readonly browser: Browser,
    readonly server: Server,
    readonly config: Pick<Config, 'browser' | 'ignore'>,
    readonly storageState: StorageState,
    readonly secrets: Secrets,
  ) {}

  capture(request: PlannedCapture): Promise<ExploredCapture> {
    const { login } = this.config.browser ?? {};
    const load = async (turn: PageTurn) =>
      login
        ? this.#captureSignedIn(request, login, turn)
        : this.#finish(await this.#visit(await this.#tab(), request), request, turn);
    const work = () => (request.exploration?.ledger ?? new OpenerLedger()).inTurn(request, load);
    return login || this.storageState ? this.#oneAtATime(work) : work();
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((tab) => tab.close()));
  }

  async #captureSignedIn(request: PlannedCapture, login: Login, turn: PageTurn): Promise<ExploredCapture> {
    const loginUrl = new URL(login.path, this.server.origin).href;
    const arrive = (tab: Tab) => this.#visit(tab, request, { loginUrl, loginContent: this.#loginContent });
    const tab = await this.#tab();
    let loader = tab.signedIn && (await arrive(tab));
    if (!loader || loader.original.judge().signedOut) {
      await tab.close();
      const signedIn = await this.#signIn(loginUrl, login);
      if (!(signedIn instanceof Tab)) return failedCapture(request.url, signedIn, this.secrets);
      loader = await arrive(signedIn);
    }
    if (request.url !== loginUrl || !loader.original.judge().redirected) return this.#finish(loader, request, turn);

    // The sign-in page is a target too, and only shows itself to those who are signed out.
    await loader.release();
    this.#release(loader.original.tab);
    const anonymous = await Tab.open(this.browser, this.server);
    return this.#read(await this.#visit(anonymous, request), request, turn).finally(() => anonymous.close());
  }

  async #signIn(loginUrl: string, { steps }: Login): Promise<Tab | Failure> {
    if (this.#refusal && Date.now() < this.#refusal.until) return this.#refusal.failure;
    const tab = await Tab.open(this.browser, this.server);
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

  /** Loads the page, and gives what loads its copies. */
  #visit(tab: Tab, request: PlannedCapture, known?: Arrival): Promise<CopyLoader> {
    const { url, plan, steps = [], found = false } = request;
    const { storageState } = this;
    const signedIn = [tab.signedIn, this.server.credentials].some(Boolean);
    const facts = { ...known, requested: url, hasSteps: steps.length > 0, signedIn };
    const visit = new Visit(tab, facts, this.config.ignore ?? [], this.secrets.forPage());
    const loader = new CopyLoader(visit);
    return closingOnError(tab, async () => {
      await setFence(tab, found && !core().isActionAt(url));
      if (operates(plan) || explores(request)) {
        await visit.record();
        loader.prepare(request);
      }
      await traced('loading the page', () => visit.load(request));
      visit.facts.unusedStorageState = storageState !== undefined && !servesAny(storageState, tab.traffic.origins);
      return loader;
    });
  }

  async #finish(loader: CopyLoader, request: PlannedCapture, turn: PageTurn): Promise<ExploredCapture> {
    const { tab, facts } = loader.original;
    const capture = await closingOnError(tab, () => this.#read(loader, request, turn));
    // A step leaves the pointer where it clicked, and a failed load an error page that is still on its way.
    if (request.steps?.length) await tab.page.mouse.move(-1, -1).catch(() => {});
    if (facts.content || tab.signedIn) this.#release(tab);
    else await tab.close();
    return capture;
  }

  async #read(loader: CopyLoader, request: PlannedCapture, turn: PageTurn): Promise<ExploredCapture> {
    const visit = loader.original;
    const capture = await this.#readStates(loader, request, turn).finally(() => loader.release());
    return { ...capture, isIdle: visit.judge().isIdle, routeTables: await readRouteTables(visit, request) };
  }

  async #readStates(loader: CopyLoader, request: PlannedCapture, turn: PageTurn): Promise<ExploredCapture> {
    const [visit, { steps = [], exploration }] = [loader.original, request];
    const frame = visit.tab.page.mainFrame();
    if (exploration?.onSteps && !visit.judge().notScanned) await ask(frame, 'followSteps');
    await visit.reachState(steps);
    const capture = await capturePage(visit, request, new GuardedCopy(loader, request, explores(request)));
    if (capture.notScanned) return capture;
    const clicks = exploration?.onSteps && (await ask(frame, 'explorableClicks'));
    exploration?.onSteps?.(
      !visit.tab.recording.hasWritten && clicks === steps.filter((step) => !('waitFor' in step)).length,
    );
    if (explores(request)) {
      [visit.passedToasts, visit.controls] = [
        await ask(frame, 'passedToasts'),
        await ask(frame, 'countControls', visit.ignore),
      ];
    }
    const checked = visit.judge().mayBeMissing ? await this.#unlessMissing(capture, visit, request) : capture;
    return explore(loader, checked, request, turn);
  }

  /** Looks at what the app shows where it has no page. */
  async #unlessMissing(capture: Capture, visit: Visit, request: PlannedCapture): Promise<Capture> {
    const { home = this.server.origin, url } = request;
    const contentAt = async (address: URL) => {
      const other = new Visit(visit.tab, { requested: address.href }, visit.ignore, this.secrets);
      await other.load(request);
      return other.facts.content;
    };
    const hashStart = /^#!?\//.exec(new URL(url).hash)?.[0];
    const unknown = hashStart ? new URL(hashStart + NO_PAGE, url) : new URL(NO_PAGE, home);
    try {
      if (!hashStart && !(await answersWithPage(visit.tab, unknown))) return capture;
      await visit.tab.recording.beginStep();
      visit.facts.unknownContent = await contentAt(unknown);
      visit.facts.homeContent = await contentAt(new URL(home));
    } catch {
      // What goes wrong at another address is not this page's fault.
      return capture;
    }
    const { notScanned, missing } = visit.judge();
    return notScanned
      ? { ...core().emptyCapture(), url: capture.url, links: capture.links, notScanned, missing }
      : capture;
  }

  async #tab(): Promise<Tab> {
    for (let tab = this.#idle.pop(); tab; tab = this.#idle.pop()) {
      if (await tab.reclaim()) return tab;
      await tab.close();
    }
    const tab = await Tab.open(this.browser, this.server, this.storageState);
    await closingOnError(tab, () => checkSelectors(tab, this.config.ignore ?? []));
    return tab;
  }

  #release(tab: Tab): void {
    tab.release();
    this.#idle.push(tab);
  }
}

export function failedCapture(url: string, failure: Failure, secrets: Secrets): Capture {
  const { notScanned } = judge({ requested: url, failure }, secrets);
  return secrets.mask({ ...core().emptyCapture(), url, notScanned });
}

/** Only a browser knows what a selector is. */
async function checkSelectors({ page }: Tab, selectors: string[]): Promise<void> {
  for (const selector of selectors) {
    if (!(await ask(page.mainFrame(), 'isSelector', selector))) throw problem({ kind: 'badIgnore', selector });
  }
}

/** A server that answers 404 there would have done so for the page. */
async function answersWithPage({ context }: Tab, { href }: URL): Promise<boolean> {
  const response = await context.request.get(href, { headers: { accept: 'text/html' }, maxRedirects: 0 });
  await response.dispose();
  return response.ok();
}

async function closingOnError<T>(tab: Tab, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    await tab.close();
    throw error;
  }
}
