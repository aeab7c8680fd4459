import type { HostName, Scenario, ScenarioStep } from '#wasm/hook';

import { HOSTS } from '../../../core/hosts.js';

export const ACTIONS = { write: 'Edit', delete: 'Delete', shell: 'Command' };

/** One tool call, and the files that it meets. */
export interface GuardWork {
  host: HostName;
  action: keyof typeof ACTIONS;
  path: string;
  /** Empty where the file does not exist yet. */
  before: string;
  after: string;
  command: string;
  /** The project's other files. */
  files: Record<string, string>;
}

export const BLANK: GuardWork = {
  host: HOSTS[0].name,
  action: 'write',
  path: '',
  before: '',
  after: '',
  command: '',
  files: {},
};

export function scenarioOf(work: GuardWork): Scenario {
  const { action, path, before, files } = work;
  return {
    title: `The guard judges ${action === 'shell' ? 'a command' : `a change of ${path}`}`,
    files: path && before ? { ...files, [path]: before } : files,
    steps: [stepOf(work)],
  };
}

function stepOf({ action, path, before, after, command }: GuardWork): ScenarioStep {
  if (action === 'shell') return { shell: command };
  if (action === 'delete') return { delete: path };
  return before && before !== after ? { edit: path, from: before, to: after } : { write: path, text: after };
}
