// A summary for a pull request or a job's page, in GitHub's and GitLab's Markdown.
import type { AcceptedIssue, Issue, ScanResult } from '#wasm/tools';

import { code, prose } from './markdown-text.js';
import { count, few, pageName, particulars, short, sortOut, spread, summary, verdict } from './words.js';

/** The parts add up to less than the 65,536 characters that a comment on GitHub holds. */
const [ROOM_FOR_ERRORS, ROOM_FOR_LIST] = [30_000, 5000];

export function markdown(result: ScanResult): string {
  const { errors, warnings, notScanned, incomplete } = sortOut(result);
  const { coverage, fixed = [], notes = [] } = result;
  const unchecked = [
    ...notScanned.map((page) => `- Not scanned: ${code(pageName(page))}: ${prose(page.reason ?? '')}`),
    ...incomplete.map((page) => `- Incomplete: ${code(pageName(page))}. ${prose(page.notes?.join(' ') ?? '')}`),
  ];
  const blocks = [
    `## Accessibility: ${verdict(result)}`,
    summary(result),
    section('Not checked', unchecked, ROOM_FOR_LIST),
    section('New issues', errors.map(issueItem), ROOM_FOR_ERRORS),
    section('Warnings', warnings.map(issueItem), 2 * ROOM_FOR_LIST),
    section('Fixed', fixed.map(fixedItem), ROOM_FOR_LIST),
    fixed.length > 0 && '`cora baseline prune` takes those out of the baseline.',
    '### Coverage',
    fitting([`- ${prose(coverage.summary)}`, ...notes.map((note) => `- Note: ${prose(note)}`)], ROOM_FOR_LIST),
  ];
  return blocks.filter(Boolean).join('\n\n');
}

function section(title: string, items: string[], room: number): string | false {
  return items.length > 0 && `### ${title} (${items.length})\n\n${fitting(items, room)}`;
}

function fitting(items: string[], room: number): string {
  const shown = items.filter(({ length }) => (room -= length + 1) >= 0);
  const rest = items.length - shown.length;
  return [...shown, ...(rest > 0 ? [`- And ${rest} more, which \`.cora/report/index.html\` lists`] : [])].join('\n');
}

function issueItem(issue: Issue): string {
  const { id, rule, help, impact, source, selector = '', openingTag, usedAt } = issue;
  const fault = particulars(issue);
  const lines = [
    `At ${code(short(source ?? selector))}: ${code(short(openingTag))}`,
    fault && `Fault: ${prose(fault)}`,
    usedAt && `Used at ${prose(few(usedAt))}`,
    `Seen: ${prose(spread(issue))}`,
  ];
  return [`- **${prose(help)}** (${prose(impact)}, ${code(rule)}, ${code(id)})`, ...lines.filter(Boolean)].join(
    '\n  - ',
  );
}

function fixedItem({ rule, files, element, uses, pages }: AcceptedIssue): string {
  return `- ${code(rule)} at ${code(short(element))}: ${count(uses, 'use')} ${files.length > 0 ? `in ${prose(few(files))}` : `on ${prose(few(pages))}`}`;
}
