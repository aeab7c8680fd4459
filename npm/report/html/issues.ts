// The issues by cause, which is all that a reader without scripts gets, and the controls for the other views.
import type { Cause } from './causes.js';
import { impactTag, issueRow } from './issue.js';
import { html, type Markup, type Part } from './markup.js';
import { IMPACTS, type Status, STATUSES } from './shown-issue.js';
import { GROUPINGS, viewLink } from './view.js';

const SECTIONS: Record<Status, [title: string, meaning: string]> = {
  new: ['New issues', 'These fail the scan.'],
  warning: ['Warnings', 'These fail nothing.'],
  review: ['For a person to review', 'No rule can decide these. Each says what to check.'],
  accepted: ['Accepted in the baseline', 'The team has put these off.'],
};

export function issuesSection(causes: Cause[]): Part {
  if (causes.length === 0) return undefined;
  const section = ([status, [title, meaning]]: [string, [string, string]]) => {
    const own = causes.filter(({ issues }) => issues[0].status === status);
    const total = own.reduce((sum, { issues }) => sum + issues.length, 0);
    return (
      total > 0 &&
      html`<section data-group>
        <h3>${title} <span class="number" data-count>${total}</span></h3>
        <p class="soft">${meaning}</p>
        ${own.map(causeRow)}
      </section>`
    );
  };
  return html`<section>
    <h2 id="issues" tabindex="-1">Issues</h2>
    ${controls()}
    <div id="by-cause">${Object.entries(SECTIONS).map(section)}</div>
    <div id="regrouped"></div>
  </section>`;
}

function causeRow({ anchor, issues, shared }: Cause): Markup {
  if (issues.length === 1) return issueRow(issues[0]);
  return html`<details class="group" data-group>
    <summary>
      <span class="number" data-count>${issues.length}</span>
      <span class="title"><b>${issues[0].help}</b> <span class="soft">${shared}</span></span>
      ${impactTag(issues[0].impact)}
    </summary>
    <div id="${anchor}">${issues.map(issueRow)}</div>
  </details>`;
}

function controls(): Markup {
  const select = (name: string, label: string, options: [string, string][]) =>
    html`<label>
      ${label}
      <select name="${name}">
        <option value="">All</option>
        ${options.map(([value, text]) => html`<option value="${value}">${text}</option>`)}
      </select>
    </label>`;
  const grouping = ([by, label]: [string, string]) =>
    html`<li><a href="${viewLink({ by })}" data-by="${by}">${label}</a></li>`;
  return html`<div class="controls scripted">
      <nav aria-labelledby="grouping">
        <span id="grouping">Group</span>
        <ul>
          ${Object.entries(GROUPINGS).map(grouping)}
        </ul>
      </nav>
      <label class="search">Search <input type="search" name="q" /></label>
      ${select('status', 'Status', Object.entries(STATUSES))}
      ${select(
        'impact',
        'Impact',
        IMPACTS.map((impact) => [impact, impact.replace(/^./, (first) => first.toUpperCase())]),
      )}
    </div>
    <p class="soft scripted" id="shown" role="status"></p>`;
}
