import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';

import pLimit from 'p-limit';

import type {
  AnsweringServer,
  ChosenServer,
  StartFailure,
  ProjectConfig,
  ServerPhase,
  ServerPlan,
  ServerStart,
  WatchedSources,
} from '#wasm/tools';

import { machine } from '../core/machine.js';
import { callCore, core } from '../core/tools.js';
import { CoraError } from '../error.js';
import { answers, isReady } from './http.js';
import { listenersAt, type ListeningProcess } from './listeners.js';
import { ServerProcess } from './process.js';
import { waitForRebuild } from './rebuild.js';

const START_SECONDS = 180;
/** A command that ends well may have put the server in the background, as `docker compose up -d` does. */
const BACKGROUND_MS = 15_000;
const POLL_MS = 100;

/** A project with a server that answers. */
export interface App {
  project: ProjectConfig;
  /** What pages resolve against. It keeps the config's credentials, also where the server moved to another port. */
  url: string;
  /** Says which server is scanned, where that is not plainly the configured one. */
  note?: string;
}

export interface ServerOptions {
  baseUrl?: string;
  onProgress?: (message: string) => void;
  /** Ends the wait for a server that is starting, and that server. */
  signal?: AbortSignal;
}

interface Started {
  plan: ServerPlan;
  process: ServerProcess;
  chosen?: ChosenServer;
  /** It would go on showing the project as it was, so the sources are watched. */
  missesEdits?: boolean;
}

/** The servers that CORA has started, one for each project at most. */
export class Servers {
  readonly #started = new Map<string, Started>();
  readonly #inTurn = pLimit(1);
  readonly #sources = new Map<string, WatchedSources>();
  #closings = 0;

  /** Servers that are `lasting` outlive edits of the project. */
  constructor(readonly lasting = false) {}

  /** The project's running server, started if need be. */
  async open(project: ProjectConfig, { baseUrl, onProgress, signal }: ServerOptions = {}): Promise<App> {
    const closings = this.#closings;
    const plan = await callCore((core, system) => core.planServer(system, project, baseUrl));
    const { url, note } = await this.#inTurn(async () => {
      if (this.#started.get(plan.root)?.missesEdits && plan.command && (await this.#look(plan.root, 'idle')).stale) {
        await this.#stop(plan.root);
      }
      const running = await this.#stillRunning(plan);
      const listeners = running ? undefined : await listenersIfAnswering(plan);
      const move = running ?? (await callCore((core, system) => core.firstMove(system, plan, listeners ?? null)));
      if (!('command' in move)) {
        if (this.lasting) await waitForRebuild(move.url, listeners, signal);
        return move;
      }
      await this.#stop(plan.root);
      if (this.lasting && !core().followsEdits(machine, plan, null, '')) await this.#look(plan.root, 'stopped');
      // Nothing would end a server that started after `close`.
      if (this.#closings !== closings) throw new DOMException('The scan was ended.', 'AbortError');
      signal?.throwIfAborted();
      onProgress?.(core().startingMessage(move.command));
      return this.#start(plan, move.command, move.taken, signal);
    });
    return { project, url, note };
  }

  /** Says that the app's pages have been loaded. What changes from now on is not the server's work. */
  async release({ project: { root } }: App): Promise<void> {
    if (this.#started.get(root)?.missesEdits) await this.#inTurn(() => this.#look(root, 'serving'));
  }

  async close(): Promise<void> {
    this.#closings++;
    await Promise.all([...this.#started.keys()].map((root) => this.#stop(root)));
  }

  async #look(root: string, period: ServerPhase): Promise<WatchedSources> {
    const known = this.#sources.get(root) ?? {};
    const sources = await callCore((core, system) => core.lookAtSources(system, root, known, period));
    this.#sources.set(root, sources);
    return sources;
  }

  async #stillRunning(plan: ServerPlan): Promise<ChosenServer | undefined> {
    const { plan: earlier, process, chosen } = this.#started.get(plan.root) ?? {};
    // Once the command has ended, whatever answers at its address may be another app.
    return chosen && isDeepStrictEqual(plan, earlier) && !process?.ended && (await answers(chosen.url))
      ? chosen
      : undefined;
  }

  async #start(plan: ServerPlan, command: string, taken?: string, signal?: AbortSignal): Promise<ChosenServer> {
    const started: Started = { plan, process: new ServerProcess(command, plan.root) };
    this.#started.set(plan.root, started);
    try {
      const chosen = await waitForAddress(started.process, plan, taken, signal);
      started.missesEdits =
        this.lasting && !core().followsEdits(machine, plan, await listenersAt(chosen.url), started.process.output);
      if (started.missesEdits) await this.#look(plan.root, 'starting');
      return (started.chosen = chosen);
    } catch (error) {
      await this.#stop(plan.root);
      throw error;
    }
  }

  async #stop(root: string): Promise<void> {
    await this.#started.get(root)?.process.stop();
    this.#started.delete(root);
  }
}

async function listenersIfAnswering({ ready, base }: ServerPlan): Promise<ListeningProcess[] | undefined> {
  return ready && (await answers(ready)) ? listenersAt(base ?? ready) : undefined;
}

async function waitForAddress(
  server: ServerProcess,
  plan: ServerPlan,
  taken?: string,
  signal?: AbortSignal,
): Promise<ChosenServer> {
  const deadline = Date.now() + START_SECONDS * 1000;
  const answeredAt = new Map<string, number>();
  for (;;) {
    // Taken before the pause, so that the last round sees all that an ended command printed.
    const { ended } = server;
    await sleep(POLL_MS);
    signal?.throwIfAborted();
    const { output } = server;
    const answering: AnsweringServer[] = [];
    for (const url of new Set([...(plan.ready ? [plan.ready] : []), ...core().printedAddresses(output)])) {
      if (!answeredAt.has(url) && (await isReady(url, deadline - Date.now(), signal))) answeredAt.set(url, Date.now());
      const since = answeredAt.get(url);
      if (since) answering.push({ url, listeners: await listenersAt(url), ageMs: Date.now() - since });
    }
    const starting: ServerStart = { plan, taken, output, answering, failed: !!ended && ended.how !== 'exit code 0' };
    const chosen = core().startedAt(machine, starting);
    if (chosen) return chosen;

    let ending: StartFailure | undefined;
    if (ended && (starting.failed || Date.now() > ended.at + BACKGROUND_MS)) ending = { exited: ended.how };
    else if (Date.now() > deadline) ending = { timedOut: START_SECONDS };
    if (ending) throw new CoraError(core().didNotStart(starting, ending));
  }
}
