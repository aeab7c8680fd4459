// Reads the project's Markdown as the tests of the manual need it.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { REPOSITORY } from '../support/package.mjs';

const FENCE = /^ *```(\w*).*\n([^]*?)^ *```$/gm;
const SPAN = /(`+)(.+?)\1/gs;

export const read = (file) => readFileSync(join(REPOSITORY, file), 'utf8').replaceAll('\r\n', '\n');

/** The project's files that these git pathspecs match, committed or not. */
export function files(...patterns) {
  const args = ['ls-files', '-z', '-co', '--exclude-standard', '--', ...patterns];
  const listed = execFileSync('git', args, { cwd: REPOSITORY, encoding: 'utf8' }).split('\0');
  return listed.filter((file) => file && existsSync(join(REPOSITORY, file)));
}

export function page(file) {
  const text = read(file);
  const prose = text.replace(FENCE, '');
  const cells = (row) => row.split(/(?<!\\)\|/).slice(1, -1);
  return {
    file,
    text,
    prose,
    withoutCode: prose.replace(SPAN, 'code'),
    blocks: [...text.matchAll(FENCE)].map(([, language, code]) => ({ language, code })),
    spans: spansOf(prose),
    /** The rows of the table whose first column has this heading. */
    table(heading) {
      const tables = prose.match(/^(\|.*\n)+/gm).map((table) => table.trim().split('\n').map(cells));
      const found = tables.find(([[first]]) => first.trim() === heading);
      return found.slice(2).map((row) => row.map((cell) => cell.trim()));
    },
  };
}

export const spansOf = (text) => [...text.matchAll(SPAN)].map(([, , code]) => code.replace(/\s+/g, ' '));

/** What users read. The other two pages name the flags and files of CORA's own build and benchmarks. */
export const MANUAL = files('README.md', 'docs/*.md', ':!docs/architecture.md', ':!docs/performance.md').map(page);
