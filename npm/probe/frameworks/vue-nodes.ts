// What each Vue component has rendered, as its template would have it.
import type { ServedElement } from '#wasm/tools';

import { ownText } from '../tree.js';
import type { WrittenTree } from './clue.js';

export interface Stamped {
  __coraSource?: { site: string; owner?: Instance | null };
}

export interface Instance extends Stamped {
  type: { __file?: string; __name?: string; name?: string };
  vnode: VNode;
  parent: Instance | null;
}

export interface VNode {
  type?: unknown;
  props?: Record<string, unknown> | null;
  el?: Node | null;
  ctx?: Instance | null;
  children?: unknown;
  staticCount?: number;
  component?: (Instance & { subTree: VNode }) | null;
  suspense?: { activeBranch: VNode | null } | null;
}

/** Any component, since a template may import one under any name. */
const COMPONENT = '*';

export function rootNodes(): VNode[] {
  const apps = [...document.querySelectorAll('[data-v-app], #__nuxt, #app')];
  return apps.flatMap((app) => (Reflect.get(app, '_vnode') as VNode | undefined) ?? []);
}

export function nodesIn({ component, suspense, children }: VNode): VNode[] {
  const inner = component ? [component.subTree] : suspense ? [suspense.activeBranch] : children;
  return Array.isArray(inner) ? inner.filter((each): each is VNode => each instanceof Object) : [];
}

/** A long run of static markup is one node. */
export function staticRun({ el, staticCount = 0 }: VNode): Node[] {
  const nodes = [];
  for (let node = el; node && nodes.length < staticCount; node = node.nextSibling) nodes.push(node);
  return nodes;
}

/** Adds a tree for each of the project's components. Gives the place in those of each element and each instance. */
export function addWrittenTrees(trees: WrittenTree[]): Map<unknown, [tree: number, element: number]> {
  const places = new Map<unknown, [number, number]>();
  /** For each component, its tree, and the element of that in which the walk now is. */
  const open = new Map<Instance, { tree: number; parent: number }>();

  const within = (owner: Instance | null | undefined, key: unknown, element: ServedElement, walkOn: () => void) => {
    const file = owner?.type.__file;
    if (!owner || !file || file.includes('node_modules/')) return walkOn();
    const place = open.get(owner) ?? { tree: trees.push({ elements: [{}], component: { file } }) - 1, parent: 0 };
    const index = (trees[place.tree] as WrittenTree).elements.push({ ...element, parent: place.parent }) - 1;
    places.set(key, [place.tree, index]);
    open.set(owner, { ...place, parent: index });
    if (element.tag !== 'svg') walkOn();
    open.set(owner, place);
  };
  const addStatic = (owner: VNode['ctx'], element: Element): void => {
    const attributes = [...element.attributes].map(({ name, value }) => [name, value]);
    const walkOn = () => [...element.children].forEach((child) => addStatic(owner, child));
    within(owner, element, described(element.localName, attributes, element), walkOn);
  };
  const add = (vnode: VNode): void => {
    const { type, component, ctx, el, props } = vnode;
    const walkOn = () => nodesIn(vnode).forEach(add);
    for (const node of staticRun(vnode)) if (node instanceof Element) addStatic(ctx, node);
    if (component) within(ctx, component, described(COMPONENT, Object.entries(props ?? {})), walkOn);
    else if (typeof type !== 'string' || !(el instanceof Element)) walkOn();
    else within(ctx, el, described(/[A-Z-]/.test(type) ? COMPONENT : type, Object.entries(props ?? {}), el), walkOn);
  };
  rootNodes().forEach(add);
  return places;
}

function described(tag: string, given: unknown[][], element?: Element): ServedElement {
  const attributes = given.flatMap(([name, value]): [string, string][] =>
    typeof value === 'string' ? [[String(name), value.toWellFormed()]] : [],
  );
  return { tag, attributes, text: element && ownText(element).toWellFormed() };
}
