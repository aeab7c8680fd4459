// One file that needs no other, and that reads without its script.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

import type { ScanReport } from '#wasm/tools';

import { PKG, VERSION } from '../../package.js';
import type { About } from '../about.js';
import { PARTIAL, summary, verdict } from '../words.js';
import { causesOf } from './causes.js';
import { coverageSection } from './coverage.js';
import { issuesSection } from './issues.js';
import { code, html, Markup, type Part, sentence } from './markup.js';
import { overview, uncheckedPages } from './overview.js';
import { shownIssues } from './shown-issue.js';

const SCOPES = {
  named: 'This scan was of chosen pages or files, so it says nothing of the rest of the app.',
  changed: 'This scan was of the pages that the branch may have changed.',
};

export function htmlReport(report: ScanReport, about: About): string {
  const { result } = report;
  const issues = shownIssues(report);
  const causes = causesOf(issues);
  const lead = html`<p class="lead">${summary(result)}</p>
    ${about.scope && html`<p>${SCOPES[about.scope]}</p>`} ${uncheckedPages(result)}`;
  const main = [overview(result, issues, causes), issuesSection(causes), coverageSection(result, issues)];
  return page(verdict(result), about, lead, main);
}

export function failureReport(cause: string, about: About): string {
  const lead = html`<p class="lead">The scan ended before it had a result, so nothing was checked.</p>`;
  const main = html`<section class="panel">
    <h2>What went wrong</h2>
    <p class="cause">${sentence(cause)}</p>
  </section>`;
  return page('Incomplete', about, lead, main);
}

function page(word: string, about: About, lead: Part, main: Part): string {
  const [style, script] = ['css', 'js'].map((kind) => readFileSync(`${PKG}/report.${kind}`, 'utf8')) as [
    string,
    string,
  ];
  // Nothing else in the report can run or be fetched, whatever a page's text holds.
  const digest = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${digest}'`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <link rel="icon" href="data:," />
        <title>${word}: accessibility of ${about.app}</title>
        ${new Markup(`<style>${style}</style>`)}
      </head>
      <body>
        <header class="verdict ${word.toLowerCase()}">
          <h1><span class="subject">Accessibility of ${about.app}</span> <strong>${word}</strong></h1>
          ${lead} ${particulars(about)}
        </header>
        <main>${main}</main>
        <footer><p>${PARTIAL} Written by CORA ${VERSION}.</p></footer>
        ${new Markup(`<script>${script}</script>`)}
      </body>
    </html>`.text;
}

function particulars({ address, commit, branch, time, shard }: About): Markup {
  const day = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeStyle: 'short', timeZone: 'UTC' });
  const facts: [string, Part][] = [
    ['Share', shard && `Shard ${shard.index} of ${shard.count}, so only some of the pages`],
    ['App', address],
    ['Commit', commit && [code(commit.id), branch && ` on ${branch}`, commit.isChanged && ', with changes']],
    ['Time', html`<time datetime="${time}">${day.format(new Date(time))} UTC</time>`],
  ];
  return html`<dl class="about">
    ${facts.map(
      ([term, value]) =>
        value &&
        html`<div>
          <dt>${term}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}
