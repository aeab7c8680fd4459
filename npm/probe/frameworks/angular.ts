// A development build names each component's file, and keeps its template as a tree of nodes with their static parts.
import type { ServedElement } from '#wasm/tools';

import { memoize } from '../tree.js';
import type { Link, WrittenTree } from './clue.js';
import type { Framework } from './framework.js';

interface AngularTools {
  getOwningComponent(element: Element): unknown;
  getInjector(element: Element): unknown;
  ɵgetInjectorResolutionPath?(injector: unknown): { records?: Map<unknown, { value?: unknown } | null> }[];
}

/** Angular's `TNode`. */
interface TemplateNode {
  type: number;
  value: unknown;
  /** Names and values, then sections that each begin with a number. */
  attrs: unknown[] | null;
  child: TemplateNode | null;
  next: TemplateNode | null;
  tView?: TemplateView | null;
}

/** Its `TView`. One that has never been rendered has no nodes. */
interface TemplateView {
  type: number;
  firstChild: TemplateNode | null;
  data: unknown[];
}

/** Its `LView`: one rendering of a template, with its host first. */
type View = [Element | null, TemplateView, ...unknown[]];

const [TEXT, ELEMENT, CONTAINER, NG_CONTAINER] = [1, 2, 4, 8];
const [NAMESPACE, CLASSES] = [0, 1];
const COMPONENT_VIEW = 1;
/** Where a view holds its component. */
const CONTEXT = 8;

export const angular: Framework = { chains: angularChains };

export function angularTools(): AngularTools | undefined {
  const tools = Reflect.get(window, 'ng') as Partial<AngularTools> | undefined;
  return typeof tools?.getOwningComponent === 'function' ? (tools as AngularTools) : undefined;
}

function angularChains(trees: WrittenTree[]): (element: Element) => Link | undefined {
  const tools = angularTools();
  const treeOf = memoize((type: object) => {
    const { debugInfo, tView } = Reflect.get(type, 'ɵcmp') as {
      debugInfo?: Record<string, string>;
      tView: TemplateView;
    };
    if (!debugInfo?.filePath) return undefined;
    const [elements, indexes] = [[{}] as ServedElement[], new Map<unknown, number>()];
    addNodes(tView.firstChild, 0, elements, indexes);
    const component = { file: debugInfo.filePath, name: debugInfo.className ?? '' };
    return { tree: trees.push({ elements, component }) - 1, indexes };
  });
  const linkOf: (element: Element) => Link | undefined = memoize((element) => {
    const place = tools && placeOf(element, tools);
    const owner = place && componentViewOf(place.view);
    if (!owner) return undefined;
    const written = treeOf((owner[CONTEXT] as object).constructor);
    const index = written?.indexes.get(place.view[1].data[place.index]) ?? 0;
    return {
      clue: written && { name: element.localName, inTree: [written.tree, index] },
      caller: owner[0] && owner[0] !== element ? linkOf(owner[0]) : undefined,
    };
  });
  return linkOf;
}

function placeOf(element: Element, tools: AngularTools): { view: View; index: number } | undefined {
  try {
    // This leaves on the element where it is in its view.
    if (!tools.getOwningComponent(element)) return undefined;
  } catch {
    return undefined;
  }
  const { lView, nodeIndex, native } = (Reflect.get(element, '__ngContext__') ?? {}) as Record<string, unknown>;
  return Array.isArray(lView) && native === element ? { view: lView as View, index: nodeIndex as number } : undefined;
}

/**
 * The one whose template declares this view, wherever it was inserted. Releases keep it in different slots, and it is the
 * only view that holds itself in the same slot.
 */
function componentViewOf(view: View): View | undefined {
  const isIt = (held: unknown, slot: number): held is View =>
    Array.isArray(held) && held[slot] === held && (held as View)[1]?.type === COMPONENT_VIEW;
  return view.slice(0, 20).find(isIt);
}

function addNodes(
  first: TemplateNode | null,
  parent: number,
  elements: ServedElement[],
  indexes: Map<unknown, number>,
) {
  for (let node = first; node; node = node.next) {
    const outer = elements[parent] as ServedElement;
    if (node.type & TEXT) outer.text = `${outer.text ?? ''}${typeof node.value === 'string' ? node.value : ''}`;
    if (node.type & CONTAINER) addNodes(node.tView?.firstChild ?? null, parent, elements, indexes);
    if (!(node.type & (ELEMENT | NG_CONTAINER))) continue;
    const tag = node.type & ELEMENT ? String(node.value).toLowerCase() : 'ng-container';
    const index = elements.push({ tag, parent, attributes: staticAttributes(node.attrs ?? []), text: '' }) - 1;
    indexes.set(node, index);
    if (tag !== 'svg') addNodes(node.child, index, elements, indexes);
  }
}

function staticAttributes(attrs: unknown[]): [string, string][] {
  const attributes: [string, string][] = [];
  let at = 0;
  for (; typeof attrs[at] === 'string' || attrs[at] === NAMESPACE; at += 2) {
    const prefix = attrs[at] === NAMESPACE ? `${String(attrs[(at += 2) - 1])}:` : '';
    attributes.push([prefix + String(attrs[at]), String(attrs[at + 1])]);
  }
  const rest = attrs[at] === CLASSES ? attrs.slice(at + 1) : [];
  const end = rest.findIndex((each) => typeof each !== 'string');
  const classes = end < 0 ? rest : rest.slice(0, end);
  return classes.length > 0 ? [...attributes, ['class', classes.join(' ')]] : attributes;
}
