import { type Command, InvalidArgumentError, Option } from 'commander';

import { HOSTS } from '../setup/hosts.js';
import type { InitFlags } from '../setup/init.js';

export function declareInit(program: Command): void {
  const names = Object.keys(HOSTS).join(', ');
  const addHost = (name: string, earlier: string[] = []) => {
    if (!Object.hasOwn(HOSTS, name.toLowerCase())) throw new InvalidArgumentError(`Use one of: ${names}.`);
    return [...earlier, name.toLowerCase()];
  };
  program
    .command('init')
    .description('wire CORA into coding agents')
    .option('--agent <host>', `one of ${names}; repeat it for more`, addHost)
    .option('--ai <host>', 'another name for --agent', addHost)
    .addOption(
      new Option('--scope <scope>', 'whose settings; project by default').choices(['project', 'local', 'user']),
    )
    .option('--force', "also reset or remove CORA's entries where you have changed them")
    .option('--remove', "take CORA's entries out")
    .action(async (flags: InitFlags) => (await import('../setup/init.js')).init(flags));
}
