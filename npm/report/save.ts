import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import type { ProjectConfig, ScanResult } from '#wasm/tools';

import { remove, write } from '../core/files.js';
import { machine } from '../core/machine.js';
import { callCore, core } from '../core/tools.js';
import { causeOf } from '../error.js';
import { htmlReport } from './html.js';
import { sarif } from './sarif.js';

const [SARIF, HTML] = ['results.sarif', 'index.html'];

/** Done before a scan starts, so that one that fails or is killed does not leave the last result to be uploaded. */
export function removeReport(start = '.'): void {
  const folder = join(core().projectRoot(machine, resolve(start)), '.cora', 'report');
  try {
    for (const name of [SARIF, HTML]) remove(join(folder, name));
  } catch {
    // Saving the new report fails too, and says why.
  }
}

export function lastReportNames({ root }: ProjectConfig, issue: string): boolean {
  const file = join(root, '.cora', 'report', HTML);
  return existsSync(file) && readFileSync(file, 'utf8').includes(issue.toLowerCase());
}

/** Writes `.cora/report/`, and gives the HTML file's path. A failure becomes a note: the result still stands. */
export async function saveReport(top: ProjectConfig, result: ScanResult, screenshots: Record<string, string>) {
  try {
    const folder = join(await callCore((core, system) => core.prepareState(system, top.root)), 'report');
    write(join(folder, SARIF), `${JSON.stringify(sarif(top, result), null, 2)}\n`);
    write(join(folder, HTML), htmlReport(result, screenshots));
    return join(folder, HTML);
  } catch (error) {
    const note = `No report was written: ${causeOf(error)}. Make .cora a folder that CORA can write to.`;
    (result.notes ??= []).push(core().plainText(note));
    return undefined;
  }
}
