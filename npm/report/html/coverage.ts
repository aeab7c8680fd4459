// What was checked, page by page, and what was not.
import type { PageResult, ScanResult } from '#wasm/tools';

import { count, pageName } from '../words.js';
import { code, html, list, type Markup, type Part, sentence } from './markup.js';
import { groupBy, type ShownIssue } from './shown-issue.js';
import { viewLink } from './view.js';

export function coverageSection(result: ScanResult, issues: ShownIssue[]): Markup {
  const { routes, states, unrendered = [], summary } = result.coverage;
  const because = (name: string, reason: string) => [code(name), ': ', sentence(reason)];
  const lists: [string, Part[]][] = [
    ['Routes that were not scanned', (routes.left ?? []).map(({ route, reason }) => because(route, reason))],
    ['States that were left', states.left.map(({ name, reason }) => because(name, reason))],
    ['UI files that no state rendered', unrendered.map(code)],
    ['Parts that the config ignores', (result.ignored ?? []).map(code)],
    [
      'States that were opened',
      states.opened.map(({ name, incomplete }) => (incomplete ? because(name, incomplete) : code(name))),
    ],
  ];
  return html`<section>
    <h2 id="coverage" tabindex="-1">What was checked, and what was not</h2>
    ${[summary, ...(result.notes ?? [])].map((note) => html`<p>${sentence(note)}</p>`)}
    ${lists.map(([title, items]) => items.length > 0 && folded(title, items))} ${pages(result.pages, issues)}
  </section>`;
}

function folded(title: string, items: Part[]): Markup {
  return html`<details class="group">
    <summary><span class="number">${items.length}</span> <b class="title">${title}</b></summary>
    ${list(items)}
  </details>`;
}

function pages(all: PageResult[], issues: ShownIssue[]): Part {
  const pairs = issues.flatMap(({ pages, status }) => pages.map((page) => ({ page, status })));
  const byPage = new Map(groupBy(pairs, ({ page }) => page).map((own) => [own[0].page, own]));
  const row = (page: PageResult) => {
    const [name, own] = [pageName(page), byPage.get(pageName(page)) ?? []];
    const fresh = own.filter(({ status }) => status === 'new').length;
    const found = [
      fresh && count(fresh, 'new issue'),
      own.length > fresh && count(own.length - fresh, fresh ? 'other' : 'other result'),
    ];
    const state = page.reason ? 'Not scanned:' : page.incomplete && 'Incomplete:';
    return html`<tr>
      <th scope="row">
        ${own.length > 0 ? html`<a href="${viewLink({ by: 'page', open: name })}">${name}</a>` : name}
      </th>
      <td>
        ${!page.reason && `${found.filter(Boolean).join(', ') || 'No issues'}.`}
        ${state && html`<strong>${state}</strong>`} ${sentence([page.reason ?? [], page.notes ?? []].flat().join(' '))}
      </td>
    </tr>`;
  };
  const gravity = ({ reason, incomplete }: PageResult) => (reason ? 0 : incomplete ? 1 : 2);
  return (
    all.length > 0 &&
    html`<h3 id="pages" tabindex="-1">Pages <span class="number">${all.length}</span></h3>
      <table aria-labelledby="pages">
        <thead>
          <tr>
            <th scope="col">Page</th>
            <th scope="col">Result</th>
          </tr>
        </thead>
        <tbody>
          ${all.toSorted((one, other) => gravity(one) - gravity(other)).map(row)}
        </tbody>
      </table>`
  );
}
