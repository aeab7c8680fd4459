import type { Command } from 'commander';

export function declareReport(program: Command): void {
  program
    .command('report')
    .description("open the last scan's report in a browser")
    .action(async () => (await import('../report/open.js')).openReport());
}
