// Joins the accessibility trees of a page's documents with their sources and the Tab order.
import type { Frame } from 'playwright-core';

import type { GatherPlan, PageElement, PlacedElement, SourceLocation, TreeNode } from '#wasm/tools';

import { within } from '../browser/deadline.js';
import { ask, askForElement } from '../browser/script.js';
import { ANSWER_MS } from '../browser/settle.js';
import type { Visit } from '../browser/visit.js';
import { core } from '../core/tools.js';
import { auditPage } from '../gather/axe.js';
import { Sources } from '../sources/sources.js';
import { isText, readTree } from './accessibility-tree.js';
import { type Operated, readFacts } from './facts.js';
import { readPage } from './read.js';
import type { InspectionRequest, PlannedCapture } from './request.js';

/** A screen reader is told these, but the browser's protocol leaves them out, or does for some roles. */
const UNLISTED = ['aria-sort', 'aria-current', 'aria-required'];
const MOST_FRAMES = 10;

export async function inspectState(
  visit: Visit,
  request: PlannedCapture,
  operated: Operated,
  { selector, onState }: InspectionRequest,
): Promise<void> {
  const { plan } = request;
  const { tabWalk, shortfalls } = await readFacts(visit, plan, operated);
  const tree = new PageTree(visit, new Sources(request, visit.tab), plan, selector);
  await tree.addDocument(visit.tab.page.mainFrame());
  const { elements, chains, matches } = tree;
  onState({ ...visit.secrets.mask({ elements, chains }), matches, tabWalk, shortfalls });
}

/** The frame's element, as a node of the tree. */
interface Host {
  index: number;
  frameId: string;
}

class PageTree {
  readonly elements: TreeNode[] = [];
  readonly chains: SourceLocation[][] = [];
  matches: number | undefined;
  #frames = 0;

  constructor(
    readonly visit: Visit,
    readonly sources: Sources,
    readonly plan: GatherPlan,
    readonly selector?: string,
  ) {}

  async addDocument(frame: Frame, host?: Host): Promise<void> {
    const devTools = await this.visit.tab.devTools();
    const { elements, placed, places } = await this.#survey(frame, host);
    const nodes = await (host ? within(ANSWER_MS, readTree(devTools, host.frameId)) : readTree(devTools));
    const handles = new Map(placed.map(({ element, handle }) => [element, handle]));
    // A frame's nodes come between those of its document.
    const indexes: number[] = [];
    for (const node of nodes) {
      const { domId, element = -1, properties, ...read } = node;
      const parent = node.parent === undefined ? host?.index : indexes[node.parent];
      const own = isText(node) ? undefined : elements[element];
      const { chain, isOutside = this.selector !== undefined } = this.elements[parent ?? -1] ?? {};
      const unlisted = Object.entries(own?.attributes ?? {}).filter(([name]) => UNLISTED.includes(name));
      const added: TreeNode = {
        ...read,
        ...(places[element] ?? { chain, isOutside }),
        parent,
        properties: { ...Object.fromEntries(unlisted), ...properties },
        tag: own?.tag ?? '',
        handle: own && handles.get(element),
      };
      const index = this.elements.push(added) - 1;
      indexes.push(index);
      if (own) handles.delete(element);
      if (node.role.startsWith('Iframe')) added.unread = !(await this.#addFrame(frame, element, index, domId));
    }
    const byId = new Map(nodes.map(({ domId }, at) => [domId, indexes[at]]));
    for (const index of indexes) {
      const node = this.elements[index] as TreeNode;
      node.quotes = node.quotes?.flatMap((id) => byId.get(id) ?? []);
    }
    // Tab also reaches what the tree leaves out.
    for (const [element, handle] of handles) {
      this.elements.push({ ...places[element], tag: elements[element]?.tag ?? '', ignored: true, handle });
    }
  }

  /** Another site's frame runs in another process, which this session does not reach. */
  async #addFrame(outer: Frame, element: number, index: number, backendNodeId?: number): Promise<boolean> {
    if (++this.#frames > MOST_FRAMES) return false;
    try {
      const { node } = await (await this.visit.tab.devTools()).send('DOM.describeNode', { backendNodeId });
      const frame = await (await askForElement(outer, 'elementAt', element))?.contentFrame();
      if (!frame || !node.frameId || !node.contentDocument) return false;
      await this.addDocument(frame, { index, frameId: node.frameId });
      return true;
    } catch {
      this.elements.length = index + 1;
      return false;
    }
  }

  /** Each element of a document, with its source and what the selector makes of it. */
  async #survey(frame: Frame, host?: Host): Promise<Surveyed> {
    const { tab, ignore } = this.visit;
    const audit = { ...(await auditPage(tab, { rules: [], ignore }, false)), top: { frame, inner: [] } };
    const options = { inventory: true, ignore, sources: this.sources };
    const work = readPage(audit, core().judgeFacts(this.plan, {}), options);
    const { capture, placed } = await (host ? within(ANSWER_MS, work) : work);
    const found = this.selector === undefined ? null : await ask(frame, 'surveyedMatches', this.selector);
    if (found) this.matches = (this.matches ?? 0) + found.length;

    const [matched, offset, places] = [new Set(found), this.chains.length, [] as TreeNode[]];
    const isDocumentOutside = host ? this.elements[host.index]?.isOutside : this.selector !== undefined;
    for (const chain of capture.chains) this.chains.push(chain);
    for (const [index, { parent, chain }] of capture.elements.entries()) {
      const isMatch = matched.has(index);
      const isOutside = !isMatch && (places[parent ?? -1]?.isOutside ?? isDocumentOutside ?? false);
      places.push({ chain: chain === undefined ? undefined : offset + chain, isMatch, isOutside });
    }
    return { elements: capture.elements, placed, places };
  }
}

interface Surveyed {
  elements: PageElement[];
  placed: PlacedElement[];
  places: TreeNode[];
}
