import type { Handle, PageElement, PageLink, PlacedElement } from '#wasm/tools';

import { frameElement, type Selector } from './audit.js';
import { indexChains, type Traces } from './chains.js';
import { describer, type Description, perceiveAll, selectorsOf } from './describe.js';
import { elementOf, handlePaths } from './handles.js';
import { layerOf, showLayer } from './modal.js';
import { presence } from './on-screen.js';
import { isLowInPane, showPanes } from './panes.js';
import { currentScope, isSkipped } from './scope.js';
import { allElements, memoize, oneLine, parentOf } from './tree.js';
import { isHiddenFromAxe } from './hidden-from-axe.js';

export interface SurveyRequest {
  /** The elements to describe, with their ancestors. */
  wanted: Selector[];
  /** More of them, from facts. `selectable` are those that get selectors. */
  handles: Handle[];
  selectable: Handle[];
  inventory: boolean;
  ignore: string[];
}

/** One document. Its elements' `parent` and `chain` are indexes into its own lists. */
export interface Survey {
  elements: PageElement[];
  /** For each wanted selector its index in `elements`, or -1 where it cannot be found. */
  wanted: number[];
  /** For each handle whose element there is. */
  placed: PlacedElement[];
  /** One of them has left the document since the audit. */
  hasChanged: boolean;
  /** Those of all elements, described or not, as indexes of clues. */
  chains: number[][];
  traces: Traces;
  /** The indexes of the clues of which something is on the screen. */
  present: number[];
  /** Vite's ids and the addresses of the style sheets. */
  styles: string[];
  links: PageLink[];
}

const NOT_CONTENT = 'head, head *, script, style, template, noscript, svg :not([role], a, foreignObject *)';
const ACTIONS = `[data-method]:not([data-method=get i]), [data-turbo-method]:not([data-turbo-method=get i]),
  [hx-delete], [hx-post], [hx-put], [hx-patch], [hx-confirm], [data-confirm], [data-turbo-confirm], [onclick*=confirm i]`;

let described: Element[] = [];

export function survey(request: SurveyRequest): Survey {
  const all = allElements();
  const { chainOf, chains, traces } = indexChains(all);
  const wanted = request.wanted.map(frameElement);
  const handles = request.inventory ? [...handlePaths().keys()] : request.handles;
  const chosen = new Set(request.inventory ? all.filter((element) => !element.matches(NOT_CONTENT)) : []);
  for (let element of [all[0], ...wanted, ...handles.map(elementOf)])
    for (; element && !chosen.has(element); element = parentOf(element)) chosen.add(element);
  // An element that a script has removed since the audit is still a finding.
  described = [...new Set([...all.filter((element) => chosen.has(element)), ...chosen])];

  const indexes = new Map<Element | undefined, number>(described.map((element, index) => [element, index]));
  const facts = describeAll(described, request);
  const elements = described.map((element) => ({
    ...(facts.get(element) as Description),
    parent: indexes.get(parentOf(element)),
    chain: chainOf.get(element),
  }));
  for (const element of wanted) {
    const described = elements[indexes.get(element) ?? -1];
    if (element && described) described.hiddenFromAxe = partHiddenFromAxe(element);
  }
  return {
    elements: withPositions(elements),
    wanted: wanted.map((element) => indexes.get(element) ?? -1),
    placed: place({ ...request, handles }, indexes),
    hasChanged: [...wanted, ...request.selectable.flatMap((handle) => elementOf(handle) ?? [])].some(
      (element) => !element?.isConnected,
    ),
    chains,
    traces,
    present: presentClues(all, chainOf, chains),
    styles: stylesOf(all),
    links: linksOf(all),
  };
}

function partHiddenFromAxe(element: Element): PageElement['hiddenFromAxe'] {
  if (layerOf(element) === 'behind' || isHiddenFromAxe(element)) return 'all';
  return isLowInPane(element) ? 'colours' : undefined;
}

function place({ handles, selectable, ignore }: SurveyRequest, indexes: Map<Element | undefined, number>) {
  const subjects = selectable.flatMap((handle) => elementOf(handle) ?? []).filter(({ isConnected }) => isConnected);
  const selectors = new Map(subjects.length > 0 ? selectorsOf(subjects).map((each, at) => [subjects[at], each]) : []);
  return handles.flatMap((handle): PlacedElement[] => {
    const [found, element] = [elementOf(handle), indexes.get(elementOf(handle))];
    if (!found || element === undefined) return [];
    return [
      {
        handle,
        element,
        selectors: selectors.get(found) ?? [],
        ignored: found !== currentScope()?.opener && isSkipped(found, ignore),
      },
    ];
  });
}

/** The element, with no dialog over it. */
export function elementAt(index: number): Element | undefined {
  const element = described[index];
  if (element) showLayer(layerOf(element));
  return element;
}

/** Each as it is in its own layer. */
function describeAll(elements: Element[], { ignore, inventory }: SurveyRequest): Map<Element, Description> {
  const facts = new Map<Element, Description>();
  for (const layer of ['behind', 'dialog'] as const) {
    const inLayer = elements.filter((element) => layerOf(element) === layer);
    if (inLayer.length === 0) continue;
    showLayer(layer);
    const [describe, undo] = [describer(ignore), inventory ? showPanes() : undefined];
    const perceived = inventory ? perceiveAll(inLayer) : [];
    undo?.();
    inLayer.forEach((element, index) => facts.set(element, { ...describe(element), ...perceived[index] }));
  }
  return facts;
}

function withPositions(elements: Omit<PageElement, 'position'>[]): PageElement[] {
  const placesIn = memoize((parent: ParentNode) => new Map([...parent.children].map((child, at) => [child, at])));
  const positionOf: (element: Element) => string = memoize((element) => {
    const parent = parentOf(element);
    if (!parent || !element.parentNode) return '';
    const way = element.parentNode === parent ? '/' : '#';
    return `${positionOf(parent)}${way}${placesIn(element.parentNode).get(element)}`.replace(/^\//, '');
  });
  return elements.map((facts, index) => ({ ...facts, position: positionOf(described[index] as Element) }));
}

function presentClues(elements: Element[], chainOf: Map<Element, number>, chains: number[][]): number[] {
  const [isPresent, present] = [presence(), new Set<number>()];
  for (const element of elements) {
    const chain = chainOf.get(element);
    if (chain !== undefined && !present.has(chain) && isPresent(element)) present.add(chain);
  }
  return [...new Set([...present].flatMap((chain) => chains[chain] ?? []))];
}

function stylesOf(elements: Element[]): string[] {
  return elements.flatMap((element) => {
    if (element instanceof HTMLLinkElement && element.relList.contains('stylesheet')) return element.href;
    return element instanceof HTMLStyleElement ? (element.dataset.viteDevId ?? []) : [];
  });
}

function linksOf(elements: Element[]): PageLink[] {
  return elements
    .filter((element) => element instanceof HTMLAnchorElement || element instanceof HTMLAreaElement)
    .filter((link) => link.origin === location.origin && !link.matches('[download]'))
    .map((link) => {
      const names = [link.ariaLabel, link.textContent.trim(), link.title, link.querySelector('img')?.alt];
      return { url: link.href, text: oneLine(names.find(Boolean) ?? '', 80), acts: link.matches(ACTIONS) };
    });
}
