import type { Command } from 'commander';

/** Only for the help: `bin.ts` runs the hook before the parser is loaded. */
export function declareHook(program: Command): void {
  program
    .command('hook')
    .description("answer one of a coding agent's events, read from stdin")
    .option('--agent <host>', 'claude, codex or gemini; told from the event by default');
}
