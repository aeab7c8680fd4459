import type { Command } from 'commander';

export function declareChecks(program: Command): void {
  program
    .command('check')
    .description('run the file checks and the comment rule over a diff; exits 1 on a finding')
    .option('--base <ref>', 'check what has changed since the branch left this one, and not just since HEAD')
    .action(async ({ base }: { base?: string }) => (await import('../checks/diff.js')).checkDiff(base));

  const checks = program
    .command('checks')
    .description('list the opt-in checks, and turn them on or off')
    .action(async () => (await import('../checks/view.js')).view());
  for (const [name, on] of [
    ['add', true],
    ['remove', false],
  ] as const) {
    checks
      .command(`${name} <name>`)
      .description(`turn a check or a preset ${on ? 'on' : 'off'}`)
      .action(async (check: string) => console.log(await (await import('../checks/toggle.js')).toggle(check, on)));
  }
}
