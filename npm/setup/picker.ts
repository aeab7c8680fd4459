import { confirm, isCancel, multiselect, select } from '@clack/prompts';

import type { Scope } from '#wasm/tools';

import { hostNamed, HOSTS } from '../core/hosts.js';
import { callCore } from '../core/tools.js';
import { CoraError } from '../error.js';

/** Asks for the hosts, and for the scope unless a flag gave it. */
export async function pick(given?: Scope): Promise<{ hosts: string[]; scope: Scope }> {
  const likely = await callCore((core, system) => core.likelyHosts(system));
  const hosts = await multiselect({
    message: 'Which agents should CORA watch? Space selects, Enter confirms.',
    options: HOSTS.map(({ name, title }) => ({ value: name, label: title })),
    initialValues: likely,
  }).then(unlessCancelled);
  if (given) return { hosts, scope: given };

  const hasLocalScope = hosts.every((name) => hostNamed(name)?.hasLocalScope);
  const scope = await select<Scope>({
    message: 'For whom?',
    options: [
      { value: 'project', label: 'Everyone on this project', hint: 'files to commit' },
      ...(hasLocalScope ? [{ value: 'local' as const, label: 'Me, in this project' }] : []),
      { value: 'user', label: 'Me, in every project', hint: 'files in your home folder' },
    ],
  }).then(unlessCancelled);
  return { hosts, scope };
}

/** Asks only where a workflow can be written. */
export async function wantsWorkflow(): Promise<boolean> {
  if (!(await callCore((core, system) => core.offersWorkflow(system)))) return false;
  const message = 'Scan each pull request on GitHub? This writes .github/workflows/cora.yml.';
  return confirm({ message, initialValue: false }).then(unlessCancelled);
}

function unlessCancelled<T>(answer: T): Exclude<T, symbol> {
  if (isCancel(answer)) throw new CoraError('Cancelled. No file was changed.');
  return answer as Exclude<T, symbol>;
}
