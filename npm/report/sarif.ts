import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';

import type { Issue, ProjectConfig, PageResult, ScanResult } from '#wasm/tools';

import { machine } from '../core/machine.js';
import { core } from '../core/tools.js';
import { VERSION } from '../package.js';
import { pageName, particulars, relatedText, sortOut, spread, summary } from './words.js';

/**
 * SARIF 2.1.0, as GitHub reads it. It drops a result that has no location in the repository, so each gets one. It makes
 * an alert of every result, whatever its `suppressions` or `kind`, so only new issues are results.
 */
export function sarif(top: ProjectConfig, result: ScanResult): object {
  const locate = locator(top);
  const { errors, warnings, notScanned } = sortOut(result);
  const issues = [...errors, ...warnings];
  const rules = new Map(issues.map((issue) => [issue.rule, issue]));
  const notice = (level: string) => (text: string) => ({ level, message: message(text) });
  const notesOf = (page: PageResult) =>
    (page.notes ?? [])
      .map((note) => `${pageName(page)}${page.incomplete ? ' is incomplete' : ''}: ${note}`)
      .map(notice(page.incomplete ? 'warning' : 'note'));
  const notifications = [
    ...notScanned.map((page) => `${pageName(page)} was not scanned: ${page.reason}`).map(notice('error')),
    ...result.pages.flatMap(notesOf),
    ...(result.ignored ?? []).map((selector) => `Ignored by the config: ${selector}`).map(notice('note')),
    ...[...(result.notes ?? []), result.coverage.summary].map(notice('note')),
  ];
  const alertKey = alertKeys();
  const describe = (issue: Issue) => {
    const sentences = [`${issue.help}.`, issue.openingTag, particulars(issue), `(${spread(issue)})`];
    const causes = [issue.contrast?.ruleSource, issue.contrast?.propertySource, ...(issue.usedAt ?? [])];
    const related = (issue.related ?? []).flatMap((element) => {
      const place = locate.source(element.source);
      return place ? { ...place, message: message(relatedText({ ...element, source: undefined })) } : [];
    });
    const places = [...related, ...[...new Set(causes)].flatMap((place) => locate.source(place) ?? [])].slice(0, 20);
    const location = locate.source(issue.source) ?? locate.config(issue.project);
    const flow = issue.steps?.map((step) => ({ location: { ...location, message: message(step) } }));
    return {
      ruleId: issue.rule,
      level: issue.level ? 'warning' : 'error',
      baselineState: 'new',
      message: message(sentences.filter(Boolean).join(' ')),
      locations: [location],
      codeFlows: flow && [{ threadFlows: [{ locations: flow }] }],
      relatedLocations: places.map((place, index) => ({ id: index + 1, ...place })),
      partialFingerprints: { 'coraIssue/v1': issue.id, primaryLocationLineHash: alertKey(issue) },
    };
  };
  const invocation = {
    executionSuccessful: notScanned.length === 0,
    exitCode: result.exitCode,
    exitCodeDescription: summary(result),
    toolExecutionNotifications: notifications,
  };
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'CORA', semanticVersion: VERSION, rules: [...rules.values()].map(rule) } },
        invocations: [invocation],
        results: issues.map(describe),
      },
    ],
  };
}

/**
 * GitHub tells the alerts of one rule and file apart by this key alone. Its own comes from the line, which the uses of
 * one component share, as do all issues with no source. An id would change with a tag above, so it is the last resort.
 */
function alertKeys(): (issue: Issue) => string {
  const counts = new Map<string, number>();
  const fileOf = (place?: string) => place?.replace(/:\d+$/, '');
  return ({ id, rule, source, openingTag, usedAt }) => {
    const traits = source === fileOf(source) ? [id] : [rule, fileOf(source), openingTag, fileOf(usedAt?.[0])];
    const hash = createHash('sha256').update(JSON.stringify(traits)).digest('hex').slice(0, 16);
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return `${hash}:${counts.get(hash)}`;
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

/** In SARIF, brackets make a link and braces a placeholder. */
function message(text: string) {
  return { text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function locator({ root, file: topConfig }: ProjectConfig) {
  const repository = core().checkoutTop(machine, resolve(root)) ?? root;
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
