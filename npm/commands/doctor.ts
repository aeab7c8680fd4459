import type { Command } from 'commander';

export function declareDoctor(program: Command): void {
  program
    .command('doctor')
    .description('prove that the wiring works for a session in this folder; exits 1 where it does not')
    .action(async () => (await import('../setup/doctor.js')).doctor());
}
