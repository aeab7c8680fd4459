// GitHub Actions' workflow commands, which annotate a pull request on any plan and need no permission.
import { appendFileSync } from 'node:fs';

import type { Issue, ProjectConfig, ScanResult } from '#wasm/tools';

import { core } from '../core/tools.js';
import { causeOf } from '../error.js';
import { markdown } from './markdown.js';
import { locator } from './places.js';
import { issueLines, pageName, sortOut, summary, verdict } from './words.js';

/** GitHub shows the first ten of each level, so the gravest come first. The job's summary has the rest. */
export function annotations(top: ProjectConfig, result: ScanResult): string {
  const locate = locator(top);
  const { errors, warnings, notScanned, incomplete } = sortOut(result);
  const ofIssue = (issue: Issue) => {
    const place = locate.source(issue.source);
    const properties = { file: place?.path, line: place?.line, title: `${issue.rule} (${issue.id})` };
    const lines = [...issueLines(issue), `At ${issue.source ?? issue.selector}`];
    return command(issue.level ? 'warning' : 'error', properties, lines.join('\n'));
  };
  return [
    ...notScanned.map((page) => command('error', { title: 'Not scanned' }, `${pageName(page)}: ${page.reason}`)),
    ...errors.map(ofIssue),
    ...incomplete.map((page) =>
      command('warning', { title: 'Incomplete' }, `${pageName(page)}: ${page.notes?.join(' ')}`),
    ),
    ...warnings.map(ofIssue),
    ...addToJobSummary(result),
    command(
      'notice',
      { title: `CORA: ${verdict(result)}` },
      [summary(result), result.coverage.summary, ...(result.notes ?? [])].join('\n'),
    ),
  ].join('\n');
}

/** Gives a warning where it fails. */
function addToJobSummary(result: ScanResult): string[] {
  const file = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (file) appendFileSync(file, `${markdown(result)}\n`);
    return [];
  } catch (error) {
    return [command('warning', {}, core().plainText(`The job's summary was not written: ${causeOf(error)}.`))];
  }
}

function command(name: string, properties: Record<string, string | number | undefined>, message: string): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::${[name, pairs.join(',')].join(' ').trimEnd()}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}
