import type { Scope } from '#wasm/tools';

import { HOSTS } from '../core/hosts.js';
import { callCore } from '../core/tools.js';
import { CoraError } from '../error.js';

export interface InitFlags {
  agent?: string[];
  ai?: string[];
  scope?: Scope;
  force?: boolean;
  remove?: boolean;
}

export async function init({ agent = [], ai = [], scope, force = false, remove = false }: InitFlags): Promise<void> {
  let hosts = [...agent, ...ai];
  if (hosts.length === 0 && !remove) {
    if (!process.stdin.isTTY || !process.stdout.isTTY) {
      const flags = HOSTS.filter((host) => host.hasFixer).map(({ name }) => `--agent ${name}`);
      throw new CoraError(`There is no terminal to ask which agents to wire. Name them: cora init ${flags.join(' ')}`);
    }
    ({ hosts, scope } = await (await import('./picker.js')).pick(scope));
  }
  const options = { hosts, scope: scope ?? 'project', force, remove };
  console.log(await callCore((core, system) => core.initHosts(system, options)));
}
