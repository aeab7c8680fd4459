// The first screen: how grave it is, what to fix first, and what was not checked.
import type { ScanResult } from '#wasm/tools';

import { count, pageName, short, sortOut } from '../words.js';
import type { Cause } from './causes.js';
import { code, html, list, type Markup, type Part, sentence } from './markup.js';
import { IMPACTS, type ShownIssue, type Status } from './shown-issue.js';
import { viewLink } from './view.js';

const [MOST_CAUSES, MOST_PAGES] = [5, 3];

const NOTHING_CHECKED = html`<h2>Nothing was checked</h2>
  <p>No page was scanned, so no rule ran.</p>`;

export function uncheckedPages(result: ScanResult): Part {
  const { notScanned, incomplete } = sortOut(result);
  const lines = [
    ...notScanned.map(
      (page) => html`<strong>Not scanned:</strong> ${code(pageName(page))}: ${sentence(page.reason ?? '')}`,
    ),
    ...incomplete.map(
      (page) => html`<strong>Incomplete:</strong> ${code(pageName(page))}. ${sentence(short(page.notes?.[0] ?? ''))}`,
    ),
  ];
  const rest = lines.splice(MOST_PAGES).length;
  if (rest > 0) lines.push(html`<a href="#pages">${count(rest, 'more page')} not checked in full</a>`);
  return lines.length > 0 && html`<div class="unchecked">${list(lines)}</div>`;
}

export function overview(result: ScanResult, issues: ShownIssue[], causes: Cause[]): Markup {
  return html`<div class="overview">
    <section class="panel first">
      ${result.pages.some(({ status }) => status !== 'not-scanned') ? fixFirst(causes) : NOTHING_CHECKED}
    </section>
    <section class="panel">${counts(issues)}</section>
    <section class="panel">${covered(result)}</section>
  </div>`;
}

function fixFirst(all: Cause[]): Markup {
  const ofStatus = (wanted: Status) => all.filter(({ issues }) => issues[0].status === wanted);
  const choices = [
    ['Fix first', 'new issue', ofStatus('new')],
    ['Worth fixing', 'warning', ofStatus('warning')],
    ['Next to work down', 'accepted issue', ofStatus('accepted')],
  ] as const;
  const [title, noun = '', causes] = choices.find(([, , { length }]) => length > 0) ?? [];
  if (!causes)
    return html`<h2>Nothing to fix</h2>
      <p>No rule failed on what was checked.</p>`;
  const total = (some: Cause[]) => some.reduce((sum, { issues }) => sum + issues.length, 0);
  const top = causes.slice(0, MOST_CAUSES);
  const item = ({ anchor, issues, shared }: Cause) =>
    html`<span class="number">${issues.length}</span>
      <span><a href="#${anchor}">${issues[0].help}</a> <span class="soft">${shared}</span></span>`;
  return html`<h2>${title}</h2>
    ${top.length < causes.length && html`<p class="soft">These account for ${total(top)} of ${count(total(causes), noun)}.</p>`}
    ${list(top.map(item), 'ol')}`;
}

function counts(issues: ShownIssue[]): Markup {
  const row = (status: Status, label: string, impact?: string) => {
    const { length } = issues.filter((issue) => issue.status === status && (!impact || issue.impact === impact));
    const text =
      length > 0
        ? html`<a href="${viewLink({ status, impact })}">${label}</a>`
        : html`<span class="soft">${label}</span>`;
    return html`<span class="number ${length > 0 && impact}">${length}</span> ${text}`;
  };
  return html`<h2>New, by impact</h2>
    <div class="counts">${list(IMPACTS.map((impact) => row('new', impact, impact)))}</div>
    <div class="counts others">
      ${list([row('warning', 'that only warn'), row('review', 'for review'), row('accepted', 'accepted')])}
    </div>`;
}

function covered({ coverage: { routes, states, views, unrendered = [] }, fixed }: ScanResult): Markup {
  const lines = [
    `${routes.scanned} of ${count(routes.known, 'route')} scanned`,
    states.notOpened
      ? sentence(states.notOpened.replace(/^./, (first) => first.toUpperCase()))
      : `${count(states.opened.length, 'state')} opened, ${states.left.length} left`,
    views.narrow + views.dark > 0 && `${views.narrow} seen at 320 px, ${views.dark} in the dark scheme`,
    unrendered.length > 0 && `${count(unrendered.length, 'UI file')} not rendered`,
    fixed && `${count(fixed.length, 'accepted issue')} now fixed`,
  ];
  return html`<h2>Coverage</h2>
    ${list(lines.filter(Boolean))}
    <p><a href="#coverage">What was not checked</a></p>`;
}
