// GitLab's Code Quality report. A merge request shows what it has and the target branch's lacks.
import type { Issue, PageResult, ProjectConfig, ScanResult } from '#wasm/tools';

import { alertKeys } from './alert-keys.js';
import { locator, type Place } from './places.js';
import { inOneLine, pageName, sortOut } from './words.js';

const SEVERITIES: Record<string, string> = { critical: 'critical', serious: 'major' };

export function codeQuality(top: ProjectConfig, result: ScanResult): object[] {
  const [locate, alertKey] = [locator(top), alertKeys()];
  const { errors, warnings, notScanned } = sortOut(result);
  const location = ({ path, line }: Place) => ({ path, lines: { begin: line } });
  const ofIssue = (issue: Issue) => ({
    description: inOneLine(issue),
    check_name: issue.rule,
    fingerprint: alertKey(issue),
    severity: issue.level ? 'info' : (SEVERITIES[issue.impact] ?? 'minor'),
    location: location(locate.source(issue.source) ?? locate.config(issue.project)),
  });
  // Without these, a scan that saw nothing would look like one that found nothing.
  const ofPage = (page: PageResult) => ({
    description: `${pageName(page)} was not scanned: ${page.reason}`,
    check_name: 'not-scanned',
    fingerprint: alertKey({ id: pageName(page) }),
    severity: 'blocker',
    location: location(locate.config(page.project)),
  });
  return [...notScanned.map(ofPage), ...[...errors, ...warnings].map(ofIssue)];
}
