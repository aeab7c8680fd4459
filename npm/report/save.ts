import { join } from 'node:path';

import type { Loaded, ScanResult } from '#wasm/tools';

import { write } from '../core/files.js';
import { callCore, core } from '../core/tools.js';
import { causeOf } from '../error.js';
import { htmlReport } from './html.js';
import { sarif } from './sarif.js';

/** Writes `.cora/report/`, and gives the HTML file's path. A failure becomes a note: the result still stands. */
export async function saveReport(top: Loaded, result: ScanResult, screenshots: Record<string, string>) {
  try {
    const folder = join(await callCore<string>((core, host) => core.prepareState(host, top.root)), 'report');
    write(join(folder, 'results.sarif'), `${JSON.stringify(sarif(top, result), null, 2)}\n`);
    write(join(folder, 'index.html'), htmlReport(result, screenshots));
    return join(folder, 'index.html');
  } catch (error) {
    const note = `No report was written: ${causeOf(error)}. Make .cora a folder that CORA can write to.`;
    (result.notes ??= []).push(core().plainText(note));
    return undefined;
  }
}
