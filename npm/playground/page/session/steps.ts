// Words for a scenario's steps, and the lane of each.
import type { HostName, ScenarioFrame, ScenarioStep } from '#wasm/hook';

import { fieldOf, HOST_TITLES } from '../parts/outcome.js';

export interface Lane {
  /** A subagent's id. The user and the main agent have none. */
  agent?: string;
  name: string;
  kind: 'user' | 'main' | 'subagent';
}

export interface Moment {
  /** Absent for what no one does, such as a wait. */
  lane?: Lane;
  deed: string;
  object: string;
  frame: ScenarioFrame;
}

const USER: Lane = { name: 'User', kind: 'user' };
const MAIN: Lane = { name: 'Main agent', kind: 'main' };

export function timelineOf(steps: ScenarioStep[], frames: ScenarioFrame[], host: HostName) {
  const subagents = subagentLanes(steps, frames);
  const moments = steps.map((step, index): Moment => {
    const [deed, object = '', doer = 'agent'] = wordsFor(step);
    const agentLane = subagents.find(({ agent }) => agent === agentOf(step)) ?? MAIN;
    const lane = { agent: agentLane, user: USER, none: undefined }[doer];
    const isSkipped = step.only && step.only !== host;
    const remark = isSkipped ? `(only in ${HOST_TITLES[step.only!]})` : step.fails ? '(fails)' : '';
    return { lane, deed, object: `${object} ${remark}`.trim(), frame: frames[index]! };
  });
  return { lanes: [USER, MAIN, ...subagents], moments };
}

function subagentLanes(steps: ScenarioStep[], frames: ScenarioFrame[]): Lane[] {
  const agents = [...new Set(steps.flatMap((step) => agentOf(step) ?? []))];
  const known = new Set(frames.flatMap(({ state }) => state?.fixers.map(({ id }) => id) ?? []));
  const roleOf = (agent: string) => (known.has(agent) || agent.startsWith('fixer') ? 'Fixer' : 'Agent');
  return agents.map((agent) => {
    const peers = agents.filter((other) => roleOf(other) === roleOf(agent));
    const name = peers.length > 1 ? `${roleOf(agent)} ${peers.indexOf(agent) + 1}` : roleOf(agent);
    return { agent, name, kind: 'subagent' };
  });
}

function agentOf(step: ScenarioStep): string | undefined {
  return step.by ?? fieldOf(step.raw, 'agent_id');
}

type Words = [deed: string, object?: string, doer?: 'agent' | 'user' | 'none'];

function wordsFor(step: ScenarioStep): Words {
  if (step.prompt != null) return step.by ? ['Is briefed', step.prompt] : ['Prompts', `“${step.prompt}”`, 'user'];
  if ((step.write ?? step.edit) != null) return ['Edits', step.write ?? step.edit!];
  if (step.delete != null) return ['Deletes', step.delete];
  if (step.shell != null) return ['Runs', step.shell];
  if (step.spawn) return ['Calls the fixer', step.spawn === 'with-history' ? 'with its history' : ''];
  if (step.verify != null) return ['Verifies', `${step.verify}: ${step.outcome?.replaceAll('-', ' ') ?? ''}`];
  if (step.scan) return ['Scans', step.scan.join(', ')];
  if (step.start) return ['Starts'];
  if (step.handBack) return ['Hands back'];
  if (step.stop)
    return [
      'Stops',
      step.scanned ? `(scan: ${fieldOf(step.scanned, 'outcome')?.replace('-', ' ') ?? 'not clean'})` : '',
    ];
  if (step.cancel) return ['Is cancelled'];
  if (step.notify) return ['Reports back'];
  if (step.resume) return ['Resumes the session', '', 'user'];
  if (step.raw != null) return wordsForEvent(step.raw);
  if (step.wait) return [step.wait === 1 ? '1 minute passes' : `${step.wait} minutes pass`, '', 'none'];
  return step.changes
    ? ['Files change', Object.keys(step.changes).join(', '), 'none']
    : ['Nothing happens', '', 'none'];
}

function wordsForEvent(payload: unknown): Words {
  const name = fieldOf(payload, 'hook_event_name') ?? 'An unnamed event';
  const prompt = fieldOf(payload, 'prompt');
  const isTyped = prompt && !prompt.startsWith('<') && !fieldOf(payload, 'agent_id') && name !== 'AfterAgent';
  return isTyped ? ['Prompts', `“${prompt}”`, 'user'] : [name, fieldOf(payload, 'tool_name')];
}
