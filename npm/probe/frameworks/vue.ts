// With `@vispero/cora/vite`, elements and components hold their stamp. Without it, a dev server gives files, in whose
// templates Node looks for the lines.
import { memoize } from '../tree.js';
import { type Clue, clueOfStamp, type Link, type WrittenTree } from './clue.js';
import { type Framework, type FrameworkHandlers, underSymbol } from './framework.js';
import {
  addWrittenTrees,
  type Instance,
  nodesIn,
  rootNodes,
  type Stamped,
  staticRun,
  type VNode,
} from './vue-nodes.js';

interface VueElement extends Element, Stamped {
  __vnode?: VNode;
}

export const vue: Framework = { chains: vueChains, handlers };

function handlers(target: EventTarget, event: string): FrameworkHandlers | undefined {
  const invokers = underSymbol(target, '_vei');
  if (!invokers) return '__vnode' in target ? { own: [] } : undefined;
  const named = Object.entries(invokers).filter(
    ([key]) => key.toLowerCase().replace(/once|passive|capture/g, '') === `on${event}`,
  );
  const all = named.flatMap(([, invoker]) => (invoker as { value?: unknown } | undefined)?.value ?? []);
  return { own: all, coversListeners: named.length > 0 };
}

function vueChains(trees: WrittenTree[]): (element: Element) => Link | undefined {
  const link = (clue: Clue | undefined, owner?: Instance | null): Link => ({
    clue,
    caller: owner ? instanceLink(owner) : undefined,
  });
  const stamped = ({ __coraSource: stamp }: Stamped) => stamp && link(clueOfStamp(stamp.site), stamp.owner);
  let places: ReturnType<typeof addWrittenTrees> | undefined;
  const inFileOf = (owner: Instance | null | undefined, name: string, written: unknown) => {
    const file = owner?.type.__file;
    return link(file ? { name, file, inTree: (places ??= addWrittenTrees(trees)).get(written) } : undefined, owner);
  };
  const instanceLink: (instance: Instance) => Link = memoize(
    (instance) => stamped(instance) ?? inFileOf(instance.vnode.ctx ?? instance.parent, nameOf(instance), instance),
  );
  const owners = findOwners();
  return (element: VueElement) => {
    const owner = element.__vnode?.ctx ?? owners(element);
    return stamped(element) ?? (owner ? inFileOf(owner, element.localName, element) : undefined);
  };
}

function nameOf({ type }: Instance): string {
  return /([^/\\]+)\.vue$/.exec(type.__file ?? '')?.[1] ?? type.name ?? type.__name ?? '';
}

/** For an element that has no vnode on it, as in a production build: the component whose output holds it. */
function findOwners(): (element: Element) => Instance | undefined {
  const roots = new Map<unknown, Instance | undefined>();
  const visit = (vnode: VNode): void => {
    if (vnode.component) roots.set(vnode.component.subTree.el, vnode.component);
    for (const node of staticRun(vnode)) roots.set(node, vnode.ctx ?? undefined);
    nodesIn(vnode).forEach(visit);
  };
  rootNodes().forEach(visit);
  const ownerOf: (element: VueElement) => Instance | undefined = memoize((element) => {
    // What lies unmarked in a marked element is raw HTML, or a script's.
    if (element.__coraSource || element.__vnode) return undefined;
    return roots.get(element) ?? (element.parentElement ? ownerOf(element.parentElement) : undefined);
  });
  return (element) => (roots.size > 0 ? ownerOf(element) : undefined);
}
