// The hook's own scan of edited files. It does only the work that the judgement of "clean" needs.
import { randomUUID } from 'node:crypto';
import { relative, resolve, sep } from 'node:path';

import type { EditsToScan, Move, Page, PageScan, Plan, PlannedApp, SeenServer, StopScan } from '#wasm/tools';

import { listenersAt } from '../app/listeners.js';
import { scriptReader } from '../app/scripts.js';
import type { App } from '../app/servers.js';
import { isLoopback } from '../browser/address.js';
import type { CaptureRequest, ExploredCapture } from '../capture/browser.js';
import type { Focus } from '../capture/request.js';
import { machine } from '../core/machine.js';
import { callCore, core } from '../core/tools.js';
import { causeOf } from '../error.js';
import { planScan } from './plan.js';
import type { Load } from './request.js';
import type { Scanner } from './scanner.js';

/** Ends the scan with this answer. */
class Refusal extends Error {
  constructor(readonly outcome: StopScan) {
    super(outcome.summary);
  }
}

export class StopScanner {
  readonly #servers = new Map<App, Promise<SeenServer>>();
  /** Once the answer cannot be clean, no further page or state is loaded. */
  readonly #enough = new AbortController();
  readonly #ended = new AbortController();
  readonly #underWay = new Set<{ name: string }>();
  #hasSkippedStates = false;

  constructor(
    readonly scanner: Scanner,
    readonly edits: EditsToScan,
  ) {}

  async run(): Promise<StopScan> {
    let plan: Plan | undefined;
    try {
      const { root, files } = await callCore((core, system) => core.assignCall(system, '', this.edits.files));
      plan = await planScan({ root, files });
      return core().refuseFiles(machine, plan.top.root, plan.files) ?? (await this.#scan(plan));
    } catch (error) {
      // What keeps a scan from being planned costs no time to meet again.
      return error instanceof Refusal ? error.outcome : core().stopScanFailed(causeOf(error), plan !== undefined);
    } finally {
      this.#ended.abort();
    }
  }

  giveUp(): StopScan {
    this.#ended.abort();
    const slow = [...this.#underWay].map(({ name }) => name);
    return core().stopScanTimedOut(slow, this.#servers.size > 0);
  }

  async #scan(plan: Plan): Promise<StopScan> {
    const run = { root: plan.top.root, name: randomUUID() };
    const { scan, apps } = await this.scanner.scan(plan, {
      run,
      signal: this.#ended.signal,
      aroundLoad: (app, page, wanted, load) => this.#load(plan, app, page, wanted, load),
    });
    const edits = {
      run,
      scan,
      files: plan.files,
      apps: apps.map((app) => ({ ...app, files: plannedAt(plan, app.root).project.files ?? [] })),
      servers: await Promise.all(this.#servers.values()),
      isCut: this.#enough.signal.aborted,
      hasSkippedStates: this.#hasSkippedStates,
    };
    return callCore((core, system) => core.judgeEdits(system, scriptReader(), edits));
  }

  async #load(plan: Plan, app: App, page: Page, wanted: Partial<CaptureRequest>, load: Load): Promise<ExploredCapture> {
    const planned = plannedAt(plan, app.project.root);
    if (!this.#servers.has(app)) this.#servers.set(app, seeServer(app, planned.project.files ?? []));
    await this.#servers.get(app);
    if (this.#enough.signal.aborted) return core().skippedCapture();
    const loading = { name: `${planned.project.name}${core().shownAddress(page.path)}` };
    if (this.edits.slow?.includes(loading.name)) throw new Refusal(core().refuseSlowPage(loading.name));

    const [focus, signal] = [
      this.#focus(plan, planned, page),
      AbortSignal.any([this.#enough.signal, this.#ended.signal]),
    ];
    this.#underWay.add(loading);
    const exploration = wanted.exploration && { ...wanted.exploration, focus, signal };
    const capture = await load({ ...wanted, exploration }).finally(() => this.#underWay.delete(loading));
    // The search would go through the whole app for the files of a page that has crashed.
    if (hasFailed(capture, new URL(page.path, app.url))) this.#enough.abort();
    return capture;
  }

  #focus({ top, files: all }: Plan, { project: { project, files = [] }, blank }: PlannedApp, page: Page): Focus {
    const own = files.map((file) => relative(project.root, resolve(project.root, file)).replaceAll(sep, '/'));
    const areComponents = core().areComponents(machine, project.root, files);
    const namesOne = (named: string[]) => named.some((file) => own.includes(file));
    const observed: { moves: Move[]; scan: PageScan }[] = [];
    return {
      skips: (named) => {
        const skips = areComponents && named.length > 0 && !namesOne(named);
        this.#hasSkippedStates ||= skips;
        return skips;
      },
      onState: async (moves, capture) => {
        if (capture.findings.length === 0) return;
        observed.push({ moves, scan: core().observeState(machine, project, page, { moves, capture }) });
        // A page that does not show the files may be no part of the result.
        if (!namesOne([...capture.rendered, ...capture.styles])) return;
        // Alone, a view's repeat of an accepted issue looks new.
        const onTheWay = observed.filter((earlier) => earlier.moves.every((move) => moves.includes(move)));
        const [first, ...states] = onTheWay.map(({ scan }) => scan);
        const soFar = core().withoutRepeats({ ...(first as PageScan), states });
        const pages = [soFar.states?.at(-1) ?? soFar];
        const part = { projects: [{ ...blank, pages }], unrendered: [], leftOut: [], needExample: [], notes: [] };
        if (await callCore((core, system) => core.hasWork(system, top.root, all, part))) this.#enough.abort();
      },
    };
  }
}

/** An address that leads elsewhere or to nothing may be no page of the app. */
function hasFailed({ notScanned, missing, isIdle, url }: ExploredCapture, asked: URL): boolean {
  return notScanned !== undefined && !missing && !isIdle && URL.parse(url)?.pathname === asked.pathname;
}

function plannedAt({ apps }: Plan, root: string): PlannedApp {
  return apps.find(({ project }) => project.project.root === root) as PlannedApp;
}

async function seeServer({ project, url }: App, files: string[]): Promise<SeenServer> {
  const plan = await callCore((core, system) => core.planServer(system, project, undefined));
  const server = { plan, url, listeners: isLoopback(new URL(url).hostname) ? await listenersAt(url) : [] };
  const refusal = core().refuseServer(machine, server, files);
  if (refusal) throw new Refusal(refusal);
  return server;
}
