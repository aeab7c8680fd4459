import { setTimeout as sleep } from 'node:timers/promises';

import type { Answering, ChosenServer, Ending, FirstMove, Loaded, ServerPlan, Starting } from '#wasm/tools';

import { machine } from '../core/machine.js';
import { callCore, core } from '../core/tools.js';
import { CoraError } from '../error.js';
import { answers } from './http.js';
import { listenersAt } from './listeners.js';
import { ServerProcess } from './process.js';

const START_SECONDS = 120;
/** A command that ends well may have put the server in the background, as `docker compose up -d` does. */
const BACKGROUND_MS = 15_000;
const POLL_MS = 100;

/** A project with a server that answers. */
export interface App {
  project: Loaded;
  /** What pages resolve against. It differs from the config's where the server moved to another port. */
  url: string;
  /** Says which server is scanned, where that is not plainly the configured one. */
  note?: string;
}

export interface ServerOptions {
  baseUrl?: string;
  onProgress?: (message: string) => void;
}

interface Started {
  plan: string;
  process: ServerProcess;
  chosen: Promise<ChosenServer>;
}

/** The servers that CORA has started, one for each project at most. */
export class Servers {
  readonly #started = new Map<string, Started>();

  /** The project's running server, started if need be. */
  async open(project: Loaded, { baseUrl, onProgress }: ServerOptions = {}): Promise<App> {
    const plan = await callCore<ServerPlan>((core, host) => core.planServer(host, project, baseUrl));
    const { url, note } = (await this.#stillRunning(plan)) ?? (await this.#findOrStart(plan, onProgress));
    return { project, url, note };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#started.keys()].map((root) => this.#stop(root)));
  }

  async #stillRunning(plan: ServerPlan): Promise<ChosenServer | undefined> {
    const started = this.#started.get(plan.root);
    if (started?.plan !== JSON.stringify(plan)) return undefined;
    const chosen = await started.chosen;
    if (!started.process.ended && (await answers(chosen.url))) return chosen;
    return undefined;
  }

  async #findOrStart(plan: ServerPlan, onProgress?: (message: string) => void): Promise<ChosenServer> {
    const listeners = plan.ready && (await answers(plan.ready)) ? await listenersAt(plan.base ?? plan.ready) : undefined;
    const move = await callCore<FirstMove>((core, host) => core.firstMove(host, plan, listeners ?? null));
    if (move.action === 'use') return move;

    const earlier = this.#started.get(plan.root);
    // Another call may have started it while this one was looking.
    if (earlier?.plan === JSON.stringify(plan) && !earlier.process.ended && (await this.#stillRunning(plan))) {
      return earlier.chosen;
    }
    if (earlier) await this.#stop(plan.root);
    onProgress?.(core().startingMessage(move.command));
    const process = new ServerProcess(move.command, plan.root);
    const chosen = waitForAddress(process, plan, move.taken).catch(async (error: unknown) => {
      await this.#stop(plan.root);
      throw error;
    });
    this.#started.set(plan.root, { plan: JSON.stringify(plan), process, chosen });
    return chosen;
  }

  async #stop(root: string): Promise<void> {
    const started = this.#started.get(root);
    this.#started.delete(root);
    await started?.process.stop();
  }
}

async function waitForAddress(server: ServerProcess, plan: ServerPlan, taken?: string): Promise<ChosenServer> {
  const deadline = Date.now() + START_SECONDS * 1000;
  const answeredAt = new Map<string, number>();
  for (;;) {
    // Taken before the pause, so that the last round sees all that an ended command printed.
    const { ended } = server;
    await sleep(POLL_MS);
    const { output } = server;
    const answering: Answering[] = [];
    for (const url of new Set([...(plan.ready ? [plan.ready] : []), ...core().printedAddresses(output)])) {
      if (!answeredAt.has(url) && (await answers(url))) answeredAt.set(url, Date.now());
      const since = answeredAt.get(url);
      if (since) answering.push({ url, listeners: await listenersAt(url), ageMs: Date.now() - since });
    }
    const starting: Starting = { plan, taken, output, answering, failed: !!ended && ended.how !== 'exit code 0' };
    const chosen = core().startedAt(machine, starting);
    if (chosen) return chosen;

    let ending: Ending | undefined;
    if (ended && (starting.failed || Date.now() > ended.at + BACKGROUND_MS)) ending = { exited: ended.how };
    else if (Date.now() > deadline) ending = { timedOut: START_SECONDS };
    if (ending) throw new CoraError(core().didNotStart(starting, ending));
  }
}
