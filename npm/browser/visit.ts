import { setTimeout as sleep } from 'node:timers/promises';

import type { Arrival, Judgement, Step, Viewport } from '#wasm/tools';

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

/** The way to one page. It keeps the facts, and the core says what they mean. */
export class Visit {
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

  async load(viewport?: Viewport): Promise<void> {
    try {
      await this.tab.goTo(this.facts.requested, viewport);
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

  async takeSteps(steps: Step[]): Promise<void> {
    for (const [index, step] of steps.entries()) {
      await ask(this.tab.page.mainFrame(), 'beginStep');
      this.tab.traffic.forgetPolls();
      this.facts.failure = await takeStep(this.tab.page, step, index + 1, this.secrets);
      if (this.facts.failure) return;
      this.facts.afterSteps = true;
      if (index < steps.length - 1) await settle(this.tab);
      else await this.look();
    }
  }

  /** Lets the page settle, and takes down what it shows. */
  async look(): Promise<void> {
    const { page, traffic } = this.tab;
    for (let patience: number | undefined; ; await sleep(200)) {
      const settled = await settle(this.tab);
      const content = await within(ANSWER_MS, ask(page.mainFrame(), 'content', this.ignore));
      Object.assign(this.facts, {
        url: page.url(),
        status: traffic.status,
        errors: traffic.errors,
        content,
        capped: settled ? undefined : CAP_SECONDS,
        openRequest: traffic.open()[0]?.url().split('?')[0],
      } satisfies Arrival);
      patience ??= Date.now() + EMPTY_MS;
      if (!settled || Date.now() > patience || !this.judge().worthWaiting) return;
    }
  }
}

export function judge(facts: Arrival, secrets: Secrets): Judgement {
  return core().judgeArrival(masked(facts, secrets));
}

/** What a page says is masked before the core quotes it and cuts it short. */
function masked(facts: Arrival, secrets: Secrets): Arrival {
  const { content, loginContent, errors = [] } = facts;
  return { url: facts.requested, ...facts, ...secrets.maskAll({ content, loginContent, errors }) };
}
