import type { HostName } from '#wasm/hook';

import { callHook } from '../core/hook.js';
import { causeOf } from '../error.js';

export interface HookOptions {
  /** The folder in which the session started. By default it is found as `cora hook` finds it. */
  root?: string;
  /** The host that sent the event. By default it is told from the event. */
  agent?: HostName;
}

/** A reply in the host's own form. */
export interface HookReply {
  systemMessage?: string;
  decision?: string;
  reason?: string;
  hookSpecificOutput?: {
    hookEventName: string;
    permissionDecision?: 'ask' | 'deny';
    permissionDecisionReason?: string;
    additionalContext?: string;
    updatedInput?: Record<string, unknown>;
  };
}

/** Answers one event, given as a value or as its JSON. Gives what `cora hook` would print; nothing where it is silent. */
export function hook(event: object | string, options: HookOptions = {}): Promise<HookReply | undefined> {
  const json = typeof event === 'string' || event instanceof Uint8Array ? event : (JSON.stringify(event) ?? '');
  return answer(typeof json === 'string' ? Buffer.from(json) : json, options);
}

/** `started` is when the host started this delivery, which tells an event delivered twice from one that recurs. */
export async function answer(
  input: Uint8Array,
  { root, agent }: { root?: string; agent?: string },
  started = Date.now(),
): Promise<HookReply | undefined> {
  const call = async (crash?: string) =>
    (await callHook((core, system) => core.hook(system, input, agent, root, started, crash))) ?? undefined;
  try {
    return await call();
  } catch (error) {
    return call(causeOf(error));
  }
}
