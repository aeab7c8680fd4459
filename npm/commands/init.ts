import { type Command, InvalidArgumentError, Option } from 'commander';

import { HOST_NAMES } from '../core/hosts.js';
import type { InitFlags } from '../setup/init.js';

export function declareInit(program: Command): void {
  const names = HOST_NAMES.join(', ');
  const addHost = (name: string, earlier: string[] = []) => {
    if (!HOST_NAMES.some((known) => known === name.toLowerCase()))
      throw new InvalidArgumentError(`Use one of: ${names}.`);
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
    .option('--workflow', 'write a GitHub Actions workflow that scans each pull request')
    .option('--force', "also reset or remove CORA's entries where you have changed them")
    .option('--remove', "take CORA's entries out")
    .action(async (flags: InitFlags) => (await import('../setup/init.js')).init(flags));
}
