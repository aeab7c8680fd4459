import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import open from 'open';

import { core } from '../core/tools.js';
import { CoraError } from '../error.js';
import { projectRoot, reportFile } from './save.js';

/** A machine with no screen opens nothing, so the address is printed too. */
export async function openReport(): Promise<void> {
  const file = reportFile(projectRoot());
  if (!existsSync(file))
    throw new CoraError(core().plainText(`There is no report at ${file}. Run \`cora scan\` first.`));
  const { href } = pathToFileURL(file);
  console.log(`The report of the last scan is at ${href}`);
  await open(href).catch(() => console.log('No browser could be started. Open that address in one.'));
}
