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

const HOME = /^(?:~|\$\{?HOME\}?|%USERPROFILE%|(?:[a-z]:)?\/(?:home|Users)\/[^/]+)\//i;

/** The file that a person means, who may have copied its path from a shell, an editor or a message. */
export function pathMeant(typed: string): string {
  const bare = typed
    .trim()
    .replace(/[,;:]$/, '')
    .replace(/^(["'`])(.*)\1$/, '$2')
    .trim();
  return bare
    .replaceAll('\\', '/')
    .replace(/(?:(?::\d+){1,2}|#L\d[\dCL-]*|\(\d+(?:, ?\d+)?\))$/, '')
    .replace(/^\.\//, '')
    .replace(HOME, '/home/dev/');
}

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
