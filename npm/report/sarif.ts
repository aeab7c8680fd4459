import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

import type { Issue, Loaded, ScanResult } from '#wasm/tools';

import { VERSION } from '../package.js';
import { pageName, particulars, sortOut, spread } from './words.js';

/** SARIF 2.1.0. GitHub drops a result that has no location in the repository, so each gets one. */
export function sarif(top: Loaded, result: ScanResult): object {
  const locate = locator(top);
  const { notScanned } = sortOut(result);
  const rules = new Map([...result.issues, ...result.review].map((issue) => [issue.rule, issue]));
  const notice = (level: string) => (text: string) => ({ level, message: message(text) });
  const notifications = [
    ...notScanned.map((page) => `${pageName(page)} was not scanned: ${page.reason}`).map(notice('error')),
    ...result.pages
      .flatMap((page) => page.notes?.map((note) => `${pageName(page)}: ${note}`) ?? [])
      .map(notice('warning')),
    ...(result.ignored ?? []).map((selector) => `Ignored by the config: ${selector}`).map(notice('note')),
    ...(result.notes ?? []).map(notice('note')),
  ];
  const describe = (issue: Issue) => {
    const sentences = [`${issue.help}.`, issue.openingTag, particulars(issue), `(${spread(issue)})`];
    const related = [issue.contrast?.ruleSource, issue.contrast?.propertySource, ...(issue.usedAt ?? [])];
    const places = [...new Set(related)].flatMap((place) => locate.source(place) ?? []).slice(0, 20);
    return {
      ruleId: issue.rule,
      message: message(sentences.filter(Boolean).join(' ')),
      locations: [locate.source(issue.source) ?? locate.config(issue.project)],
      relatedLocations: places.map((place, index) => ({ id: index + 1, ...place })),
      partialFingerprints: { 'coraIssue/v1': issue.id },
    };
  };
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'CORA', semanticVersion: VERSION, rules: [...rules.values()].map(rule) } },
        invocations: [{ executionSuccessful: notScanned.length === 0, toolExecutionNotifications: notifications }],
        results: [
          ...result.issues.map((issue) => ({ ...describe(issue), ...standing(issue) })),
          ...result.review.map((issue) => ({ ...describe(issue), kind: 'review', level: 'none' })),
        ],
      },
    ],
  };
}

function rule({ rule: id, help, helpUrl, wcag }: Issue) {
  return {
    id,
    shortDescription: message(help),
    fullDescription: message(help),
    help: message(helpUrl ? `${help}: ${helpUrl}` : help),
    helpUri: helpUrl,
    properties: { tags: ['accessibility', ...wcag.map((criterion) => `WCAG ${criterion}`)] },
  };
}

function standing({ baseline, level }: Issue) {
  if (baseline) return { level: 'note', baselineState: 'unchanged', suppressions: [{ kind: 'external' }] };
  return { level: level ? 'warning' : 'error', baselineState: 'new', suppressions: [] };
}

/** In SARIF, brackets make a link and braces a placeholder. */
function message(text: string) {
  return { text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function locator({ root, file: topConfig }: Loaded) {
  const repository = repositoryOf(resolve(root)) ?? root;
  const at = (file: string, startLine = 1) => {
    const uri = relative(repository, file).split(sep).map(encodeURIComponent).join('/');
    return { physicalLocation: { artifactLocation: { uri }, region: { startLine } } };
  };
  return {
    source(place?: string) {
      const [, file, line] = /^(.+?)(?::(\d+))?$/.exec(place ?? '') ?? [];
      if (!file) return undefined;
      const way = relative(repository, resolve(root, file));
      return way.startsWith(`..${sep}`) || isAbsolute(way) ? undefined : at(resolve(root, file), Number(line ?? 1));
    },
    config(project = '') {
      const own = ['cora.config.ts', 'cora.config.json'].map((name) => join(root, project, name)).find(existsSync);
      return at(own ?? topConfig ?? join(root, 'package.json'));
    },
  };
}

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}
