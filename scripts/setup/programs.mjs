import { existsSync } from 'node:fs';
import { join } from 'node:path';

import { run, TOOLS } from '../run.mjs';
import { fromCondaForge, hasMicromamba } from './conda.mjs';

/** The programs that the wired commands are tested with, each with its package on conda-forge. */
const PROGRAMS = {
  pwsh: { spec: 'powershell', file: 'pwsh' },
  node18: { spec: 'nodejs=18', file: 'node' },
  node22: { spec: 'nodejs=22', file: 'node' },
  node24: { spec: 'nodejs=24', file: 'node' },
};

export const programPath = (name) => join(TOOLS, name, 'bin', PROGRAMS[name].file);

/** Without micromamba, the tests that need these programs say so and are skipped. */
export function setUpPrograms() {
  const missing = Object.keys(PROGRAMS).filter((name) => !existsSync(programPath(name)));
  if (missing.length > 0 && !hasMicromamba()) {
    console.error(`Install micromamba to run the tests with ${missing.join(', ')} too.`);
    return;
  }
  for (const name of missing) run('micromamba', fromCondaForge(name, PROGRAMS[name].spec));
}
