// With `@vispero/cora/vite`, elements and components hold their stamp. Without it, a dev server gives only files.
import { memoize } from '../tree.js';
import { type Clue, clueOfStamp, type Link } from './clue.js';
import { type Framework, type FrameworkHandlers, underSymbol } from './framework.js';

interface Stamped {
  __coraSource?: { site: string; owner?: Instance | null };
}

interface Instance extends Stamped {
  type: { __file?: string; __name?: string; name?: string };
  vnode: VNode;
  parent: Instance | null;
}

interface VNode {
  el?: Node | null;
  ctx?: Instance | null;
  children?: unknown;
  staticCount?: number;
  component?: (Instance & { subTree: VNode }) | null;
  suspense?: { activeBranch: VNode | null } | null;
}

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

function vueChains(): (element: Element) => Link | undefined {
  const link = (clue: Clue | undefined, owner?: Instance | null): Link => ({
    clue,
    caller: owner ? instanceLink(owner) : undefined,
  });
  const stamped = ({ __coraSource: stamp }: Stamped) => stamp && link(clueOfStamp(stamp.site), stamp.owner);
  const inFileOf = (owner: Instance | null | undefined, name: string) =>
    link(owner?.type.__file ? { name, file: owner.type.__file } : undefined, owner);
  const instanceLink: (instance: Instance) => Link = memoize(
    (instance) => stamped(instance) ?? inFileOf(instance.vnode.ctx ?? instance.parent, nameOf(instance)),
  );
  const owners = findOwners();
  return (element: VueElement) => {
    const owner = element.__vnode?.ctx ?? owners(element);
    return stamped(element) ?? (owner ? inFileOf(owner, element.localName) : undefined);
  };
}

function nameOf({ type }: Instance): string {
  return /([^/\\]+)\.vue$/.exec(type.__file ?? '')?.[1] ?? type.name ?? type.__name ?? '';
}

/** For an element that has no vnode on it, as in a production build: the component whose output holds it. */
function findOwners(): (element: Element) => Instance | undefined {
  const roots = new Map<unknown, Instance | undefined>();
  const visit = (vnode: VNode | null | undefined): void => {
    if (vnode?.component) {
      roots.set(vnode.component.subTree.el, vnode.component);
      visit(vnode.component.subTree);
    } else if (vnode?.suspense) {
      visit(vnode.suspense.activeBranch);
    } else if (vnode?.staticCount) {
      // A long run of static markup is one vnode.
      for (let node = vnode.el, left = vnode.staticCount; node && left--; node = node.nextSibling) {
        roots.set(node, vnode.ctx ?? undefined);
      }
    } else if (Array.isArray(vnode?.children)) {
      (vnode.children as VNode[]).forEach(visit);
    }
  };
  for (const app of document.querySelectorAll('[data-v-app], #__nuxt, #app'))
    visit(Reflect.get(app, '_vnode') as VNode);
  const ownerOf: (element: VueElement) => Instance | undefined = memoize((element) => {
    // What lies unmarked in a marked element is raw HTML, or a script's.
    if (element.__coraSource || element.__vnode) return undefined;
    return roots.get(element) ?? (element.parentElement ? ownerOf(element.parentElement) : undefined);
  });
  return (element) => (roots.size > 0 ? ownerOf(element) : undefined);
}
