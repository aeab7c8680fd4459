// Joins axe's results, the outcomes of CORA's own rules and the surveys of a page's documents into one capture.
import type { Frame } from 'playwright-core';

import type { Capture, Finding, Handle, Judged, PageLink, PlacedElement, SourceLocation } from '#wasm/tools';

import { core } from '../core/tools.js';
import type { Audited, PageAudit } from '../gather/axe.js';
import type { Selector } from '../probe/audit.js';
import type { Survey } from '../probe/survey.js';
import { ask } from '../browser/script.js';
import type { Sources } from '../sources/sources.js';

/** Where the probe keeps each of a capture's elements. */
export type ElementHandles = { frame: Frame; index: number }[];

interface Options {
  inventory: boolean;
  ignore: string[];
  sources: Sources;
}

export interface Reading {
  capture: Capture;
  handles: ElementHandles;
  placed: PlacedElement[];
  /** An element of a finding has left the page since the audit. */
  hasChanged: boolean;
  /** One could not be described at all, and its finding is left out. */
  lostFindings: boolean;
}

export async function readPage(audit: PageAudit, judged: Judged, options: Options): Promise<Reading> {
  let [hasChanged, lostFindings] = [false, false];
  let placed: PlacedElement[] = [];
  const { ran, unfinished, appNotes } = judged;
  const capture = { ...core().emptyCapture(), ran: [...audit.ran, ...ran], unfinished, appNotes };
  const { inventory, ignore } = options;
  const handles: ElementHandles = [];
  const [rendered, named, styles] = [new Set<string>(), new Set<string>(), new Set<string>()];

  const readDocument = async ({ frame, inner }: Audited, path: Selector[], host?: number): Promise<void> => {
    const failures = audit.failures.filter(({ frames }) => JSON.stringify(frames) === JSON.stringify(path));
    const wanted = [...failures.map(({ target }) => target.at(-1) ?? ''), ...inner.map(({ selector }) => selector)];
    const own = host === undefined ? handlesOf(judged) : { handles: [], selectable: [] };
    const survey = await ask(frame, 'survey', { wanted, ...own, inventory, ignore });
    const [chains, files, sheets] = await readSources(survey, options.sources);
    files.flat().forEach((file) => named.add(file));
    survey.present.flatMap((clue) => files[clue] ?? []).forEach((file) => rendered.add(file));
    sheets.forEach((file) => styles.add(file));
    if (host === undefined) [capture.links, placed] = [distinct(survey.links), survey.placed];

    const offset = capture.elements.length;
    addElements(capture, survey, chains, host);
    survey.elements.forEach((_, index) => handles.push({ frame, index }));
    hasChanged ||= survey.hasChanged;
    for (const [index, failure] of failures.entries()) {
      const element = survey.wanted[index] ?? -1;
      if (element < 0) lostFindings = true;
      else capture.findings.push(findingOf(failure, offset + element));
    }
    for (const [index, { selector, audited }] of inner.entries()) {
      // A frame whose element has gone is put down to its document.
      const host = offset + Math.max(survey.wanted[failures.length + index] ?? 0, 0);
      await readDocument(audited, [...path, selector], host);
    }
  };
  await readDocument(audit.top, []);
  const own = core().ownFindings(judged, { elements: placed });
  capture.findings.push(...own.findings);
  if (inventory) capture.passes = own.passes;
  const files = {
    rendered: [...rendered].sort(),
    hidden: [...named].filter((file) => !rendered.has(file)).sort(),
    styles: [...styles].sort(),
  };
  return { capture: { ...capture, ...files }, handles, placed, hasChanged, lostFindings };
}

/** Only the verdict on a fix asks where a rule has passed, and its inventory has every element. */
function handlesOf({ outcomes }: Judged): Record<'handles' | 'selectable', Handle[]> {
  const found = Object.values(outcomes).flatMap((each) => each.filter(({ kind }) => kind !== 'passed'));
  const selectable = [...new Set(found.map(({ subject }) => subject))];
  const related = found.flatMap((outcome) => outcome.related.map(({ element }) => element));
  return { handles: [...new Set([...selectable, ...related])], selectable };
}

export function distinct(links: PageLink[]): PageLink[] {
  const byUrl = new Map<string, PageLink>();
  for (const link of links) {
    const key = `${link.acts} ${link.url}`;
    if (!byUrl.get(key)?.text) byUrl.set(key, link);
  }
  return [...byUrl.values()];
}

/** The chains of the described elements, by their index in the survey; the files of each clue; and the style files. */
async function readSources(
  survey: Survey,
  sources: Sources,
): Promise<[Map<number, SourceLocation[]>, string[][], string[]]> {
  const traced = await sources.trace(survey.traces);
  const chainOf = async (index: number) => [index, await traced.sitesOf(survey.chains[index] ?? [])] as const;
  const [chains, files, styles] = await Promise.all([
    Promise.all([...new Set(survey.elements.flatMap(({ chain }) => chain ?? []))].map(chainOf)),
    Promise.all(survey.traces.clues.map((_, clue) => traced.filesOf(clue))),
    Promise.all(survey.styles.map((sheet) => sources.styleFilesOf(sheet))),
  ]);
  return [new Map(chains), files, [...styles.flat(), ...traced.styles]];
}

function addElements(
  capture: Capture,
  survey: Survey,
  chains: Map<number, SourceLocation[]>,
  host: number | undefined,
): void {
  const offset = capture.elements.length;
  const known = [...chains].filter(([, sites]) => sites.length > 0);
  const indexes = new Map(known.map(([index, sites]) => [index, capture.chains.push(sites) - 1]));
  const around = host === undefined ? '' : `${capture.elements[host]?.position}>`;
  for (const { parent, chain, position, ...facts } of survey.elements) {
    capture.elements.push({
      ...facts,
      position: around + position,
      parent: parent === undefined ? host : offset + parent,
      chain: indexes.get(chain ?? -1),
    });
  }
}

function findingOf(failure: PageAudit['failures'][number], element: number): Finding {
  const { rule, review, impact, detail, contrast, target } = failure;
  const selectors = target.flat();
  return {
    rule,
    review,
    impact,
    detail,
    contrast,
    element,
    selector: selectors.at(-1) ?? '',
    path: selectors.slice(0, -1),
  };
}
