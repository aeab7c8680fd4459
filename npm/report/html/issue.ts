// One issue: a row that opens to all that is known of it.
import type { Excerpt } from '#wasm/tools';

import { ticket } from '../ticket.js';
import { count, particulars, relatedText, short } from '../words.js';
import { swatch } from './causes.js';
import { code, html, list, type Markup, type Part, sentence } from './markup.js';
import { type ShownIssue, STATUSES } from './shown-issue.js';
import { criterionName } from './wcag.js';

export const impactTag = (impact: string) => html`<span class="tag ${impact}">${impact}</span>`;

export function issueRow(issue: ShownIssue): Markup {
  const { id, status, impact, help, source, selector = '', usedAt, pages, wcag, evidence } = issue;
  const groups = {
    page: pages,
    file: [source?.replace(/:\d+$/, '') ?? 'No known file'],
    wcag: wcag.length > 0 ? wcag.map(criterionName) : ['Best practice'],
  };
  return html`<details
    class="issue"
    data-status="${status}"
    data-impact="${impact}"
    data-groups="${JSON.stringify(groups)}"
  >
    <summary>
      <span class="title">
        <b>${help}</b>
        <span class="soft">
          ${code(short(source ?? selector))}${usedAt?.[0] && [' in ', code(usedAt[0])]},
          ${count(issue.count, 'element')} on
          ${pages.length > 1 ? count(pages.length, 'page') : issue.ways[0]?.places[0]}
        </span>
      </span>
      <span class="tag">${STATUSES[status]}</span> ${impactTag(impact)}
    </summary>
    <article id="issue-${id}">
      <div class="columns">
        ${facts(issue)}
        ${evidence.screenshot && figure(evidence.screenshot, `The element of issue ${id} on its page`, 'The element is outlined in red.')}
      </div>
      ${evidence.excerpts?.map(sourceLines)}
      ${evidence.tabOrder && figure(evidence.tabOrder, `The Tab order around issue ${id}`, TAB_ORDER)}
      <p class="actions">
        <a href="#issue-${id}">Link to issue ${id}</a>
        <button type="button" class="scripted" data-markdown="${ticket(issue)}">Copy as Markdown</button>
        <span role="status"></span>
      </p>
    </article>
  </details>`;
}

const TAB_ORDER =
  'The numbers are the order of the Tab key. A red one is the stop that fails, and a white one cannot be seen. The element is outlined in red.';

function facts(issue: ShownIssue): Markup {
  const { contrast, check, reason, acceptedUntil, status, rule, helpUrl } = issue;
  const fault = particulars(issue);
  const terms = [
    status === 'accepted' && (reason ?? 'No reason was given.'),
    acceptedUntil && `Accepted until ${acceptedUntil}.`,
    issue.edited && 'Edited since it was accepted.',
  ].filter(Boolean);
  const better = contrast?.suggestion ?? contrast?.backgroundSuggestion;
  const way = ({ places, steps }: ShownIssue['ways'][number]) =>
    html`<div>
      ${places.map((place, at) => [at > 0 && ', ', code(place)])} ${steps.length > 0 && list(steps, 'ol')}
    </div>`;
  const rows: [string, Part][] = [
    ['Baseline', terms.join(' ')],
    ['What to check', check && sentence(check)],
    [check ? 'Why it is open' : 'What is wrong', fault !== check && fault && sentence(fault)],
    ['Whom it affects', issue.affects],
    [
      check ? 'If it fails' : 'How to fix it',
      [
        sentence(issue.remedy),
        better && [' Try ', swatch(better), ` for the ${contrast?.suggestion ? 'text' : 'background'}.`],
      ],
    ],
    ['Element', code(short(issue.openingTag))],
    ['Related', issue.related && list(issue.related.map((element) => code(short(relatedText(element)))))],
    ['Used at', issue.usedAt?.map((place, at) => [at > 0 && ', ', code(place)])],
    ['Where to see it', issue.ways.map(way)],
    ['Selector', issue.selector && code(issue.selector)],
    [
      'Rule',
      [helpUrl ? html`<a href="${helpUrl}">${rule}</a>` : rule, issue.wcag.map((it) => `, WCAG ${criterionName(it)}`)],
    ],
  ];
  return html`<dl>
    ${rows.map(
      ([term, value]) =>
        value &&
        html`<dt>${term}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
}

/** A shard's file could hold anything in its place. */
function figure(png: string, alt: string, caption: string): Part {
  const header = Buffer.from(png.slice(0, 32), 'base64');
  if (header.length < 24) return undefined;
  const [width, height] = [header.readUInt32BE(16), header.readUInt32BE(20)];
  return html`<figure>
    <img alt="${alt}" width="${width}" height="${height}" loading="lazy" src="data:image/png;base64,${png}" />
    <figcaption>${caption}</figcaption>
  </figure>`;
}

function sourceLines({ file, line, firstLine, text }: Excerpt): Markup {
  const lines = text.split('\n');
  const indent = Math.min(...lines.filter((each) => each.trim()).map((each) => each.search(/\S/)));
  const row = (each: string, at: number) => {
    const [number, content] = [firstLine + at, each.slice(indent)];
    return html`<span>${number}</span
      >${number === line ? html`<mark>${content}</mark>` : html`<span>${content}</span>`}`;
  };
  return html`<figure class="source">
    <figcaption>${code(`${file}:${line}`)}</figcaption>
    <code>${lines.map(row)}</code>
  </figure>`;
}
