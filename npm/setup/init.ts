import type { Scope } from '#wasm/tools';

import { HOSTS } from '../core/hosts.js';
import { callCore } from '../core/tools.js';
import { CoraError } from '../error.js';

export interface InitFlags {
  agent?: string[];
  ai?: string[];
  scope?: Scope;
  workflow?: boolean;
  force?: boolean;
  remove?: boolean;
}

export async function init({ agent = [], ai = [], force = false, remove = false, ...flags }: InitFlags): Promise<void> {
  let { scope, workflow = false } = flags;
  let hosts = [...agent, ...ai];
  if (hosts.length === 0 && !remove && !workflow) {
    if (!process.stdin.isTTY || !process.stdout.isTTY) {
      const flags = HOSTS.filter((host) => host.hasFixer).map(({ name }) => `--agent ${name}`);
      throw new CoraError(`There is no terminal to ask which agents to wire. Name them: cora init ${flags.join(' ')}`);
    }
    const { pick, wantsWorkflow } = await import('./picker.js');
    ({ hosts, scope } = await pick(scope));
    workflow = scope === 'project' && (await wantsWorkflow());
  }
  const options = { hosts, scope: scope ?? 'project', force, remove, workflow };
  console.log(await callCore((core, system) => core.initHosts(system, options)));
}
