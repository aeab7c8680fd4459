// Filters the issues by cause in place, and makes the other groupings from copies of them.
import type { View } from '../view.js';

interface Row {
  element: HTMLElement;
  groups: Record<string, string[] | undefined>;
  /** Read at the first search. */
  text?: string;
}

const element = (id: string) => document.getElementById(id) as HTMLElement;

const rows: Row[] = [...document.querySelectorAll<HTMLElement>('.issue')].map((element) => ({
  element,
  groups: JSON.parse(element.dataset.groups ?? '{}') as Row['groups'],
}));

/** A group's copies are made as it opens, which keeps thousands of issues quick. */
const unfilled = new Map<HTMLDetailsElement, Row[]>();
addEventListener('beforeprint', () => [...unfilled.keys()].forEach(fill));

export function showIssues({ by = 'cause', status, impact, q = '', open }: View): void {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = (row: Row) =>
    (!status || row.element.dataset.status === status) &&
    (!impact || row.element.dataset.impact === impact) &&
    words.every((word) => (row.text ??= ownText(row.element)).includes(word));
  for (const row of rows) row.element.hidden = !fits(row);
  const shown = rows.filter(({ element }) => !element.hidden);
  for (const group of document.querySelectorAll<HTMLElement>('[data-group]')) {
    const { length } = group.querySelectorAll('.issue:not([hidden])');
    group.hidden = length === 0;
    group.querySelector('[data-count]')?.replaceChildren(String(length));
  }

  const isByCause = !Object.hasOwn(rows[0]?.groups ?? {}, by);
  element('by-cause').hidden = !isByCause;
  unfilled.clear();
  element('regrouped').replaceChildren(...(isByCause ? [] : regroup(shown, by, open)));
  const told =
    shown.length === rows.length ? `All ${rows.length} are shown.` : `${shown.length} of ${rows.length} match.`;
  if (element('shown').textContent !== told)
    element('shown').textContent = rows.length > 1 || shown.length === 0 ? told : '';
}

/** Without the labels and captions that every issue has. */
function ownText(issue: HTMLElement): string {
  const parts = [...issue.querySelectorAll('summary, dd, .source')].map(({ textContent }) => textContent);
  return [...parts, issue.querySelector('article')?.id.replace('issue-', '')].join(' ').toLowerCase();
}

function regroup(shown: Row[], by: string, open?: string): HTMLElement[] {
  const named = new Map<string, Row[]>();
  for (const row of shown)
    for (const name of row.groups[by] ?? []) if (!named.get(name)?.push(row)) named.set(name, [row]);
  const fresh = (own: Row[]) => own.filter(({ element }) => element.dataset.status === 'new').length;
  const groups = [...named].map(([name, own]) => ({ name, own, fresh: fresh(own) }));
  groups.sort((one, other) => other.fresh - one.fresh || other.own.length - one.own.length);
  return groups.map(({ name, own, fresh }) => {
    const [group, summary] = [make('details', 'group'), make('summary', '')];
    summary.append(make('span', 'number', String(own.length)), ' ', make('b', 'title', name), ' ');
    summary.append(make('span', 'soft', `${fresh} new`));
    group.append(summary);
    unfilled.set(group, own);
    group.addEventListener('toggle', () => fill(group));
    group.open = name === open;
    return group;
  });
}

function fill(group: HTMLDetailsElement): void {
  const body = make('div', '');
  for (const { element } of unfilled.get(group) ?? []) {
    const copy = body.appendChild(element.cloneNode(true)) as HTMLDetailsElement;
    copy.open = false;
    copy.querySelector('[id]')?.removeAttribute('id');
  }
  if (unfilled.delete(group)) group.append(body);
}

function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, textContent = '') {
  return Object.assign(document.createElement(tag), { className, textContent });
}
