import type { Command } from 'commander';

import { HOST_NAMES } from '../core/hosts.js';

/** Only for the help: `bin.ts` runs the hook before the parser is loaded. */
export function declareHook(program: Command): void {
  const names = `${HOST_NAMES.slice(0, -1).join(', ')} or ${HOST_NAMES.at(-1)}`;
  program
    .command('hook')
    .description("answer one of a coding agent's events, read from stdin")
    .option('--agent <host>', `${names}; told from the event by default`);
}
