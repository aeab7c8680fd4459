// The playground's way into the core: a web worker that runs the hook's own wasm.
import { type HostName, instantiate, type Scenario, type ScenarioFrame, type Silenced } from '#wasm/hook';

import { causeOf } from '../error.js';

export interface Functions {
  play(input: { scenario: Scenario; host: HostName }): ScenarioFrame[];
  /** The scenario that replays a host's own events. */
  replay(payloads: unknown[]): Scenario;
  suppressions(input: { path: string; texts: string[] }): Silenced[][];
  /** The checks that a config turns on. */
  checks(config: string): { name: string; needsProcess: boolean }[];
}

export interface Question {
  name: keyof Functions;
  input: unknown;
}

/** Holds one of these. */
export interface Answer<T> {
  value?: T;
  /** What is wrong with the input. */
  error?: string;
  crash?: string;
  unloaded?: string;
}

const loading = load().catch(causeOf);

onmessage = async ({ data }: MessageEvent<Question>) => {
  const module = await loading;
  postMessage(typeof module === 'string' ? { unloaded: module } : answer(module, data));
};

async function load(): Promise<WebAssembly.Module> {
  const response = await fetch('hook.wasm');
  if (!response.ok) throw new Error(`hook.wasm was answered with status ${response.status}`);
  // Not every static host sends the media type that a streaming compilation needs.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Each question has an instance of its own, so a panic cannot spoil the next. */
function answer(module: WebAssembly.Module, { name, input }: Question): Answer<unknown> {
  try {
    return JSON.parse(instantiate(module).playground(name, JSON.stringify(input, wellFormed))) as Answer<unknown>;
  } catch (error) {
    return { crash: causeOf(error) };
  }
}

// Text that was cut inside an emoji holds half a character, which the core's JSON parser refuses.
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\ufffd') : value;
}
