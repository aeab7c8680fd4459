// `.cora/report/`, which always holds the last scan.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import type { ProjectConfig, ScanReport } from '#wasm/tools';

import { remove, write } from '../core/files.js';
import { machine } from '../core/machine.js';
import { callCore, core } from '../core/tools.js';
import { causeOf } from '../error.js';
import { type About, about, type AskedScan } from './about.js';
import { failureReport, htmlReport } from './html/document.js';
import { sarif } from './sarif.js';

const [SARIF, HTML] = ['results.sarif', 'index.html'];

export const reportFile = (root: string, name = HTML) => join(root, '.cora', 'report', name);
export const projectRoot = (start = '.') => core().projectRoot(machine, resolve(start));

/**
 * The last report goes before the scan starts, so that one that is killed leaves none to be uploaded. One that fails
 * leaves its cause, and no SARIF, which would close every alert.
 */
export async function replacingReport<T>(asked: AskedScan & { root?: string }, scan: () => Promise<T>): Promise<T> {
  const root = projectRoot(asked.root);
  const isProject = ['.cora', 'cora.config.json', 'cora.config.ts'].some((name) => existsSync(join(root, name)));
  // Saving the new report fails too, and says why.
  for (const name of [SARIF, HTML])
    await Promise.resolve(reportFile(root, name))
      .then(remove)
      .catch(() => {});
  try {
    return await scan();
  } catch (error) {
    if (isProject) await save(root, HTML, failureReport(causeOf(error), about({ root }, asked))).catch(() => {});
    throw error;
  }
}

export function lastReportNames({ root }: ProjectConfig, issue: string): boolean {
  return (
    existsSync(reportFile(root)) && readFileSync(reportFile(root), 'utf8').includes(`issue-${issue.toLowerCase()}`)
  );
}

/** Gives the HTML file's path. A failure becomes a note: the result still stands. */
export async function saveReport(top: ProjectConfig, report: ScanReport, about: About): Promise<string | undefined> {
  const [log, page] = [sarif(top, report.result, about), htmlReport(report, about)];
  try {
    await save(top.root, SARIF, `${JSON.stringify(log, null, 2)}\n`);
    await save(top.root, HTML, page);
    return reportFile(top.root);
  } catch (error) {
    const note = `No report was written: ${causeOf(error)}. Make .cora a folder that CORA can write to.`;
    (report.result.notes ??= []).push(core().plainText(note));
    return undefined;
  }
}

async function save(root: string, name: string, content: string): Promise<void> {
  await callCore((core, system) => core.prepareState(system, root));
  write(reportFile(root, name), content);
}
