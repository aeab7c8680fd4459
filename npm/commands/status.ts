import type { Command } from 'commander';

export function declareStatus(program: Command): void {
  program
    .command('status')
    .description('show what the newest session holds, and why its last stop asked for the fixer or did not')
    .action(async () => {
      const { callCore } = await import('../core/tools.js');
      console.log(await callCore((core, system) => core.sessionStatus(system)));
    });
}
