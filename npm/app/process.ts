import { type ChildProcess, spawn } from 'node:child_process';
import { delimiter, dirname, join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

import { PKG } from '../package.js';

// The address is near the output's start, and the cause of a failure near its end.
const KEPT_AT_EACH_END = 32_000;

/** The app's server, run by a keeper that ends it when this process does. */
export class ServerProcess {
  /** How the command ended, and when. What it put in the background may still run. */
  ended?: { how: string; at: number };
  readonly #keeper: ChildProcess;
  readonly #gone: Promise<unknown>;
  #start = '';
  #end = '';

  constructor(command: string, root: string) {
    this.#keeper = spawn(process.execPath, [join(PKG, 'keeper.js'), command], {
      cwd: root,
      env: environment(root),
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      // Ctrl-C must not reach the keeper before it has ended the server.
      detached: true,
      windowsHide: true,
    });
    const end = (how: unknown) => (this.ended ??= { how: String(how), at: Date.now() });
    this.#keeper.on('message', end);
    this.#gone = new Promise((resolve) => this.#keeper.on('exit', resolve).on('error', resolve)).then(end);
    for (const stream of [this.#keeper.stdout, this.#keeper.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => this.#hear(text));
    }
  }

  get output(): string {
    return stripVTControlCharacters(this.#start + this.#end);
  }

  async stop(): Promise<void> {
    if (this.#keeper.connected) this.#keeper.disconnect();
    await this.#gone;
    this.#keeper.stdout?.destroy();
    this.#keeper.stderr?.destroy();
  }

  #hear(text: string): void {
    const room = KEPT_AT_EACH_END - this.#start.length;
    this.#start += text.slice(0, room);
    this.#end = (this.#end + text.slice(room)).slice(-KEPT_AT_EACH_END);
  }
}

/** As in an npm script, the project's own programs are on the PATH. */
function environment(root: string): NodeJS.ProcessEnv {
  const programs = [];
  for (let folder = resolve(root); folder !== dirname(folder); folder = dirname(folder)) {
    programs.push(join(folder, 'node_modules', '.bin'));
  }
  const name = Object.keys(process.env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  return {
    ...process.env,
    [name]: [...programs, process.env[name]].join(delimiter),
    // A dev server that opens a tab obeys this.
    BROWSER: 'none',
    // Under a coding agent, Astro would start itself again in the background, where nothing ends it.
    ASTRO_DEV_BACKGROUND: '0',
    ASTRO_PREVIEW_BACKGROUND: '0',
    CORA_TOKEN: undefined,
  };
}
