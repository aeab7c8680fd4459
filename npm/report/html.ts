import type { Coverage, Issue, PageResult, ScanResult } from '#wasm/tools';

import { pageName, PARTIAL, particulars, relatedText, sortOut, spread, summary, tone } from './words.js';

/** Nothing in the report can run or be fetched, whatever a page's text holds. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

const STYLE = `
:root { color-scheme: light dark; --ink: #1c1c21; --paper: #fff; --panel: #f4f4f6; --line: #8a8a94; --link: #0b50b8; --bad: #b3131d; --good: #156b34; --unsure: #7a4d00 }
@media (prefers-color-scheme: dark) { :root { --ink: #ececf1; --paper: #17171b; --panel: #24242b; --link: #93bcff; --bad: #ff9c9c; --good: #83dba1; --unsure: #f2c66d } }
body { margin: 0 auto; padding: 1rem 1.25rem 3rem; max-width: 60rem; font: 1rem/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); overflow-wrap: anywhere }
a { color: var(--link) }
code { font: 0.9em ui-monospace, monospace }
.verdict { font-size: 1.25rem; font-weight: 600 } .bad { color: var(--bad) } .good { color: var(--good) } .unsure { color: var(--unsure) }
article { margin: 1rem 0; padding: 1rem 1.25rem; border-radius: 0.5rem; background: var(--panel) }
h3 { margin: 0 0 0.75rem }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.35rem 1.25rem; margin: 0 } dt { font-weight: 600 } dd, ol { margin: 0 } ol { padding-inline-start: 1.25rem }
@media (max-width: 30rem) { dl { display: block } }
img { display: block; margin-top: 1rem; max-width: 100%; border: 1px solid var(--line) }
table { border-collapse: collapse; width: 100% } th, td { padding: 0.4rem 1rem 0.4rem 0; border-bottom: 1px solid var(--line); text-align: start; vertical-align: top }
`;

/** One file that needs no other. */
export function htmlReport(result: ScanResult, screenshots: Record<string, string>): string {
  const { errors, warnings, accepted, incomplete } = sortOut(result);
  const section = (title: string, issues: Issue[]) =>
    issues.length > 0 &&
    html`<h2>${title} (${issues.length})</h2>
      ${issues.map((issue) => article(issue, screenshots[issue.id]))}`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <title>CORA accessibility report</title>
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <main>
          <h1>Accessibility report</h1>
          <p class="verdict ${tone(result)}">${summary(result)}</p>
          ${incomplete.map((page) => html`<p>${INCOMPLETE} ${pageName(page)}: ${page.notes?.join(' ')}</p>`)}
          <p>${result.coverage.summary}</p>
          <p>${PARTIAL}</p>
          ${result.notes?.map((note) => html`<p>${note}</p>`)}
          ${result.ignored && html`<p>Ignored by the config: <code>${result.ignored.join(', ')}</code></p>`}
          ${section('New issues', errors)} ${section('Warnings', warnings)}
          ${section('For a person to review', result.review)} ${section('In the baseline', accepted)}
          ${result.pages.length > 0 && pageTable(result.pages)} ${coverageLists(result.coverage)}
        </main>
      </body>
    </html>`.text;
}

function article(issue: Issue, screenshot?: string): Markup {
  const code = (text?: string) => text && html`<code>${text}</code>`;
  const facts: [string, Part][] = [
    ['Source', code(issue.source)],
    ['Element', code(issue.openingTag)],
    ['Fault', particulars(issue)],
    ['Related', issue.related?.map((element) => html`<div>${code(relatedText(element))}</div>`)],
    [
      'To see it',
      issue.steps &&
        html`<ol>
          ${issue.steps.map((step) => html`<li>${step}</li>`)}
        </ol>`,
    ],
    ['Used at', code(issue.usedAt?.join(', '))],
    ['Seen', spread(issue)],
    ['Selector', code(issue.selector)],
    ['Rule', issue.helpUrl ? html`<a href="${issue.helpUrl}">${issue.rule}</a>` : issue.rule],
    ['Impact', issue.impact],
    ['WCAG', issue.wcag.join(', ')],
    ['Baseline', issue.edited && 'Edited since it was accepted'],
    ['Id', code(issue.id)],
  ];
  const where = `The element of issue ${issue.id} as it appears on the page`;
  return html`<article id="issue-${issue.id}">
    <h3>${issue.help}</h3>
    <dl>
      ${facts.map(
        ([term, value]) =>
          value &&
          html`<dt>${term}</dt>
            <dd>${value}</dd>`,
      )}
    </dl>
    ${screenshot && html`<img alt="${where}" src="data:image/png;base64,${screenshot}" />`}
  </article>`;
}

function pageTable(pages: PageResult[]): Markup {
  const status = (page: PageResult) => (page.incomplete ? INCOMPLETE : 'Scanned.');
  const row = (page: PageResult) =>
    html`<tr>
      <th scope="row">${pageName(page)}</th>
      <td>
        ${page.reason ? html`<strong class="bad">Not scanned:</strong> ${page.reason}` : status(page)}
        ${page.notes?.join(' ')}
      </td>
    </tr>`;
  return html`<h2 id="pages">Pages (${pages.length})</h2>
    <table aria-labelledby="pages">
      <tr>
        <th scope="col">Page</th>
        <th scope="col">Status</th>
      </tr>
      ${pages.map(row)}
    </table>`;
}

function coverageLists({ routes, states, unrendered = [] }: Coverage): Part {
  const list = (title: string, items: Part[]) =>
    items.length > 0 &&
    html`<h2>${title} (${items.length})</h2>
      <ul>
        ${items.map((item) => html`<li>${item}</li>`)}
      </ul>`;
  return [
    list(
      'Routes left',
      (routes.left ?? []).map(({ route, reason }) => `${route}: ${reason}`),
    ),
    list(
      'States opened',
      states.opened.map(({ name, incomplete }) => html`${name} ${incomplete && html`${INCOMPLETE} ${incomplete}`}`),
    ),
    list(
      'States left',
      states.left.map(({ name, reason }) => `${name}: ${reason}`),
    ),
    list(
      'UI files that no state rendered',
      unrendered.map((file) => html`<code>${file}</code>`),
    ),
  ];
}

class Markup {
  constructor(readonly text: string) {}
}

const INCOMPLETE = html`<strong class="unsure">Incomplete:</strong>`;

type Part = Markup | string | number | false | undefined | Part[];

/** Escapes each value that is not itself markup. */
function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(String.raw({ raw: strings }, ...parts.map(render)));
}

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(render).join('');
  if (part === false || part === undefined) return '';
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
