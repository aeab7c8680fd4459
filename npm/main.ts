import { Command, CommanderError } from 'commander';

import { declareAuth } from './commands/auth.js';
import { declareChecks } from './commands/checks.js';
import { declareDoctor } from './commands/doctor.js';
import { declareHook } from './commands/hook.js';
import { declareInit } from './commands/init.js';
import { declarePlayground } from './commands/playground.js';
import { declareReport } from './commands/report.js';
import { declareScan } from './commands/scan.js';
import { declareStatus } from './commands/status.js';
import { CoraError } from './error.js';
import { VERSION } from './package.js';

const program = new Command('cora')
  .description('Keeps coding agents from shipping inaccessible UI')
  .version(VERSION)
  .exitOverride();

// A command's file only declares it, and imports its work when it runs.
declareInit(program);
declareDoctor(program);
declareScan(program);
declareReport(program);
declareStatus(program);
declareChecks(program);
declarePlayground(program);
declareAuth(program);
declareHook(program);

// `from` is given because a host may start this file through `node -e`.
program.parseAsync(process.argv, { from: 'node' }).catch((error: unknown) => {
  if (!(error instanceof CommanderError)) console.error(error instanceof CoraError ? error.message : error);
  // 1 is kept for findings.
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
});
