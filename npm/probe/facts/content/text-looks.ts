// Where the look of text says something that its markup may not.
import type { DirectionMismatch, Font, GeneratedText, ProminentText, LineRun, TextLooks } from '#wasm/tools';

import { handleOf } from '../../handles.js';
import { FIELDS, HEADINGS } from './fields.js';
import { seriesOf } from './series.js';
import { within } from '../../tree.js';
import { readShown, referents, type Reach } from './shown.js';
import { firstHolder, hasOwnText, isFilledText, isInline, startOf, textsIn } from './words.js';
import { isSeen } from '../../geometry.js';

const VERBATIM = 'pre, code, samp, kbd, textarea, svg, math, [contenteditable]:not([contenteditable=false])';
const CONTROLS = `a, button, label, summary, select, [role=button], [role=link], [role=tab], [role=option],
  [role=menuitem], [role=treeitem], [role=radio], [role=checkbox]`;
/** Text in these has a part to play already. */
const HAS_OWN_ROLE = `${HEADINGS}, ${CONTROLS}, ${VERBATIM}, hgroup, legend, caption, figcaption, blockquote, th, td, dt, dd, nav,
  output, [role=alert], [role=status], [role=cell], [role=gridcell], [role=columnheader], [role=img], [role=tooltip]`;
const STRUCTURES = 'table, ul, ol, dl, form, [role=table], [role=grid], [role=list]';
const RTL_LETTERS = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/gu;
/** More of a block than any rule reads. */
const SAMPLE = 120;

export function readTextLooks(reach: Reach): TextLooks {
  return readShown(reach, ({ elements, exposed }) => {
    const [isVerbatim, hasOwnRole, blockOf] = [within(VERBATIM), within(HAS_OWN_ROLE), within((it) => !isInline(it))];
    const prose = exposed.filter((element) => !isVerbatim(element));
    const holders = prose.filter(hasOwnText);
    const blocks = [...new Set(holders.flatMap((holder) => blockOf(holder) ?? []))];
    const naming = new Set(exposed.flatMap((element) => referents(element, 'aria-labelledby')));
    const isNaming = within((element) => naming.has(element));
    const declarers = { lang: within('[lang]'), either: within('[lang], [dir]') };
    return {
      leads: blocks
        .filter((block) => !hasOwnRole(block) && !isNaming(block))
        .flatMap((block) => leadOf(block, hasOwnRole)),
      lineRuns: prose.flatMap(lineRunOf),
      counterflows: blocks.flatMap((block) => counterflowOf(block, declarers)),
      generated: holders.flatMap(generatedIn),
      series: seriesOf(elements.filter((element) => !isVerbatim(element))),
    };
  });
}

function fontOf(element: Element): Font {
  const { fontSize, fontWeight } = getComputedStyle(element);
  return { size: parseFloat(fontSize), weight: Number(fontWeight) };
}

/** The nearest sibling that has text, past an icon or a rule. */
function neighbour(element: Element, way: 'nextSibling' | 'previousSibling'): Node | undefined {
  for (let node = element[way]; node; node = node[way]) if (firstHolder(node)) return node;
  return undefined;
}

function leadOf(block: Element, hasOwnRole: (element: Element) => unknown): ProminentText | [] {
  const [text, holder] = [startOf(block, SAMPLE), firstHolder(block)];
  if (!holder || text.length === SAMPLE || hasOwnRole(holder)) return [];
  // A title may share a row with buttons, and then heads what is below the row.
  const { bottom } = block.getBoundingClientRect();
  const isBelow = (node?: Node) => node instanceof Element && node.getBoundingClientRect().top >= bottom - 2;
  const outer = [block, block.parentElement, block.parentElement?.parentElement].find(
    (each) => each && firstHolder(each) === holder && isBelow(neighbour(each, 'nextSibling')),
  );
  const next = outer && (neighbour(outer, 'nextSibling') as Element);
  const nextHolder = next && firstHolder(next);
  if (!nextHolder) return [];
  const [font, nextFont] = [fontOf(holder), fontOf(nextHolder)];
  const isUniform = [...textsIn(block)].every(({ parentElement }) => fontOf(parentElement ?? block).size === font.size);
  if (font.size <= nextFont.size || !isUniform || !isSeen(block)) return [];

  const before = neighbour(outer, 'previousSibling');
  const structure = nextHolder.closest(STRUCTURES);
  const paragraph = within((it) => !isInline(it))(nextHolder) ?? nextHolder;
  return {
    element: handleOf(block),
    text,
    font,
    nextFont,
    nextText: startOf(paragraph, SAMPLE),
    // A brand above a menu heads nothing.
    leadsStructure: next.contains(structure) && !nextHolder.closest('nav, a'),
    isInHeader: block.closest('header, [role=banner]')?.contains(next) ?? false,
    isBesideHeading: nextHolder.closest(HEADINGS) !== null || (before instanceof Element && before.matches(HEADINGS)),
  };
}

function lineRunOf(element: Element): LineRun | [] {
  const keepsBreaks = () => /pre|break-spaces/.test(getComputedStyle(element).whiteSpace);
  if (element.childElementCount < 2 && !(hasOwnText(element) && keepsBreaks())) return [];
  const starts: string[] = [];
  let isNewLine = true;
  for (const node of element.childNodes) {
    if (isFilledText(node)) {
      const lines = keepsBreaks() ? node.data.split('\n') : [node.data];
      const filled = lines.slice(isNewLine ? 0 : 1).filter((line) => /\S/.test(line));
      for (const line of filled) starts.push(line.trim().replace(/\s+/g, ' ').slice(0, 8).toWellFormed());
      isNewLine = false;
    } else if (node instanceof Element) {
      const breaks = node.matches('br') || !isInline(node);
      if ((isNewLine || breaks) && firstHolder(node)) starts.push(isPlainLine(node) ? startOf(node, 8) : '');
      isNewLine = breaks;
    }
  }
  const marked = starts.filter((start) => /^\P{L}/u.test(start));
  return marked.length > 1 ? { element: handleOf(element), starts } : [];
}

function isPlainLine(line: Element): boolean {
  const items = `li, tr, dt, dd, [role=listitem], [role=row], ${HEADINGS}, ${CONTROLS}, ${VERBATIM}`;
  const item = firstHolder(line)?.closest(items);
  return !(item && line.contains(item)) && !line.querySelector(FIELDS);
}

function counterflowOf(
  block: Element,
  declarers: Record<'lang' | 'either', (element: Element) => Element | undefined>,
): DirectionMismatch | [] {
  const holder = hasOwnText(block) ? block : (firstHolder(block) ?? block);
  const { direction, unicodeBidi } = getComputedStyle(holder);
  const text = startOf(holder, SAMPLE);
  const [rtl, all] = [text.match(RTL_LETTERS)?.length ?? 0, text.match(/\p{L}/gu)?.length ?? 0];
  const isLaidOutRtl = direction === 'rtl';
  if (all === 0 || unicodeBidi === 'plaintext' || isLaidOutRtl === rtl > all / 2) return [];
  return {
    element: handleOf(block),
    declarer: handleOf(declarers.either(holder) ?? block),
    lang: declarers.lang(holder)?.getAttribute('lang') ?? '',
    isLaidOutRtl,
    words: text.split(' ').length,
  };
}

function generatedIn(element: Element): GeneratedText[] {
  return ['::before', '::after'].flatMap((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    // One string, with no alternative after it.
    const text = /^"([^"]*\p{L}[^"]*)"$/u.exec(style.content)?.[1];
    if (!text || style.display === 'none' || style.visibility !== 'visible' || style.opacity === '0') return [];
    const isApart = /absolute|fixed/.test(style.position) || style.fontFamily !== getComputedStyle(element).fontFamily;
    return isApart ? [] : { element: handleOf(element), text };
  });
}
