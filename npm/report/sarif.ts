import type { Issue, ProjectConfig, PageResult, ScanResult } from '#wasm/tools';

import { VERSION } from '../package.js';
import type { About } from './about.js';
import { alertKeys } from './alert-keys.js';
import { locator, type Place } from './places.js';
import { inOneLine, pageName, relatedText, sortOut, summary } from './words.js';

/**
 * SARIF 2.1.0, as GitHub reads it. It drops a result that has no location in the repository, so each gets one. It makes
 * an alert of every result, whatever its `suppressions` or `kind`, so only new issues are results.
 */
export function sarif(top: ProjectConfig, result: ScanResult, { app, commit, time, shard }: About): object {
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
    const causes = [issue.contrast?.ruleSource, issue.contrast?.propertySource, ...(issue.usedAt ?? [])];
    const related = (issue.related ?? []).flatMap((element) => {
      const place = locate.source(element.source);
      return place ? { ...physical(place), message: message(relatedText({ ...element, source: undefined })) } : [];
    });
    const ofCauses = [...new Set(causes)].flatMap((place) => locate.source(place) ?? []).map(physical);
    const places = [...related, ...ofCauses].slice(0, 20);
    const location = physical(locate.source(issue.source) ?? locate.config(issue.project));
    const flow = issue.steps?.map((step) => ({ location: { ...location, message: message(step) } }));
    return {
      ruleId: issue.rule,
      level: issue.level ? 'warning' : 'error',
      baselineState: 'new',
      message: message(inOneLine(issue)),
      locations: [location],
      codeFlows: flow && [{ threadFlows: [{ locations: flow }] }],
      relatedLocations: places.map((place, index) => ({ id: index + 1, ...place })),
      partialFingerprints: { 'coraIssue/v1': issue.id, primaryLocationLineHash: alertKey(issue) },
    };
  };
  const invocation = {
    executionSuccessful: notScanned.length === 0,
    endTimeUtc: time,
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
        properties: { app, commit: commit?.id, shard },
        results: issues.map(describe),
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

/** In SARIF, brackets make a link and braces a placeholder. */
function message(text: string) {
  return { text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function physical({ path, line }: Place) {
  const uri = path.split('/').map(encodeURIComponent).join('/');
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } };
}
