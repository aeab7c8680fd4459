import { setTimeout as sleep } from 'node:timers/promises';
import type { Cookie } from 'playwright-core';

import type { Arrival, Judgement, Page, Step } from '#wasm/tools';

import { core } from '../core/tools.js';
import { within } from './deadline.js';
import { briefCause } from './problem.js';
import { ask } from './script.js';
import type { Secrets } from './secrets.js';
import { ANSWER_MS, CAP_SECONDS, isNavigation, settle } from './settle.js';
import { takeStep } from './steps.js';
import type { Tab } from './tab.js';

/** How long a page that is at rest, but empty, may take to show something. */
const EMPTY_MS = 5000;
/** How often a page is scrolled to its end, where that makes it grow. */
const SCROLL_ROUNDS = 3;
const SCROLL_MS = 120_000;

/** The way to one page. It keeps the facts, and the core says what they mean. */
export class Visit {
  /** Those that the page was loaded with, once it is recorded. */
  cookiesAtStart: Cookie[] = [];
  /** The texts of the toasts to keep on the screen once the page has arrived. */
  heldToasts: string[] | undefined;
  /** Those of the toasts that came and went before the page was read, and how many controls it had then. */
  passedToasts: string[] = [];
  controls = 0;
  /** A page may change its address as it is scrolled, and is still the same page. */
  #scrolled: { from: string; to: string } | undefined;

  constructor(
    readonly tab: Tab,
    readonly facts: Arrival & { requested: string },
    readonly ignore: string[],
    readonly secrets: Secrets,
  ) {}

  judge(): Judgement {
    return judge(this.facts, this.secrets);
  }

  /** Why signing in has failed so far, if it has. */
  judgeSignIn(): string | undefined {
    return core().judgeSignIn(masked(this.facts, this.secrets));
  }

  /** Keeps what the page is answered from here on, for a copy of it. */
  async record(): Promise<void> {
    if (this.tab.signedIn) this.cookiesAtStart = await this.tab.context.cookies();
    this.tab.recording.reset({ isOn: true });
  }

  load(settings?: Pick<Page, 'viewport' | 'colorScheme'>): Promise<void> {
    return this.arriveBy(this.tab.goTo(this.facts.requested, settings));
  }

  async arriveBy(navigation: Promise<void>): Promise<void> {
    try {
      await navigation;
    } catch (error) {
      if (this.tab.crashed || isNavigation(error)) throw error;
      // For an error with no body the browser shows a page of its own, and calls the navigation failed.
      const { status } = this.tab.traffic;
      if (status && status >= 400) this.facts.status = status;
      else if (briefCause(error).startsWith('Download')) this.facts.failure = { kind: 'download' };
      else this.facts.failure = { kind: 'unreachable', cause: briefCause(error) };
      return;
    }
    await this.look();
  }

  url(): string {
    const url = this.tab.page.url();
    return url === this.#scrolled?.to ? this.#scrolled.from : url;
  }

  /** Shows all that scrolling loads, and takes the steps. */
  async reachState(steps: Step[]): Promise<void> {
    if (this.judge().notScanned) return;
    await this.#scrollThrough();
    const { pathname } = new URL(this.url());
    if (!this.judge().notScanned) await this.takeSteps(steps);
    // Scrolling would close a menu that the steps have opened, so only another page is scrolled again.
    if (!this.judge().notScanned && new URL(this.url()).pathname !== pathname) await this.#scrollThrough();
  }

  /** Scrolls to the end and back, where the page would notice. */
  async #scrollThrough(): Promise<void> {
    const { page, traffic } = this.tab;
    const [frame, from, documents] = [page.mainFrame(), page.url(), traffic.documents];
    let rounds = 0;
    for (; rounds < SCROLL_ROUNDS && !this.facts.tooLong; rounds++) {
      const { moved, tooLong } = await within(SCROLL_MS, ask(frame, 'scrollOn'));
      if (!moved) break;
      this.facts.tooLong = tooLong;
      await this.#settleAfterInput();
    }
    if (rounds === 0) return;
    this.facts.endless = !this.facts.tooLong && (await ask(frame, 'hasGrown'));
    await ask(frame, 'scrollBack');
    await this.#settleAfterInput();
    await ask(frame, 'keepRevealed');
    if (traffic.documents === documents) this.#scrolled = { from, to: page.url() };
    await this.look();
  }

  async #settleAfterInput(): Promise<void> {
    await ask(this.tab.page.mainFrame(), 'beginStep');
    this.tab.traffic.forgetPolls();
    await settle(this.tab);
  }

  async takeSteps(steps: Step[]): Promise<void> {
    for (const [index, step] of steps.entries()) {
      await this.tab.recording.beginStep();
      await ask(this.tab.page.mainFrame(), 'waitFor' in step ? 'beginStep' : 'beginTargetStep');
      if ('click' in step) await ask(this.tab.page.mainFrame(), 'noteConcealed');
      this.tab.traffic.forgetPolls();
      this.facts.failure = await takeStep(this.tab.page, step, index + 1, this.secrets);
      if (this.facts.failure) return;
      this.facts.afterSteps = true;
      const next = steps[index + 1];
      if (!next) await this.look();
      // Settling would wait out a toast that the next step waits for.
      else if (!('waitFor' in next)) await settle(this.tab);
      if (!next || 'click' in next) await this.noteRevealed();
    }
  }

  /** Learns the passwords, keys and tokens that the last click has shown. */
  async noteRevealed(): Promise<void> {
    const texts = await ask(this.tab.page.mainFrame(), 'revealedTexts');
    for (const secret of core().revealedSecrets(texts)) this.secrets.addRevealed(secret);
  }

  /** Lets the page settle first. */
  async look(): Promise<void> {
    const hasArrived = !this.facts.hasSteps || this.facts.afterSteps;
    for (let patience: number | undefined; ; await sleep(200)) {
      const settled = await settle(this.tab, hasArrived ? this.heldToasts : undefined);
      await this.note(settled);
      patience ??= Date.now() + EMPTY_MS;
      if (!settled || Date.now() > patience || !this.judge().worthWaiting) return;
    }
  }

  /** Takes down what the page shows now. */
  async note(hasSettled: boolean): Promise<void> {
    const { page, traffic } = this.tab;
    const { isCutOff, hasClosedRoot } = await within(ANSWER_MS, traffic.readDocument());
    if (isCutOff) return void (this.facts.failure = { kind: 'cutOff' });
    const content = await within(ANSWER_MS, ask(page.mainFrame(), 'content', this.ignore));
    Object.assign(this.facts, {
      url: this.url(),
      status: traffic.status,
      // An error from now on may come of the audit.
      errors: [...traffic.errors],
      hasLoggedError: traffic.hasLoggedError,
      hasClosedRoot,
      failedRequests: traffic.failures.list(),
      content,
      capped: hasSettled ? undefined : CAP_SECONDS,
      openRequest: traffic.open()[0]?.url().split('?')[0],
    } satisfies Arrival);
  }
}

export function judge(facts: Arrival, secrets: Secrets): Judgement {
  return core().judgeArrival(masked(facts, secrets));
}

/** What a page says is masked before the core quotes it and cuts it short. */
function masked(facts: Arrival, secrets: Secrets): Arrival {
  return secrets.mask({ url: facts.requested, ...facts });
}
