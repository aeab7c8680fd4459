import { memoize } from '../tree.js';
import type { Link } from './clue.js';
import { type Framework, type FrameworkHandlers, underSymbol } from './framework.js';

interface Place {
  file: string;
  line: number;
  /** From 0. */
  column: number;
}

/** A block or a component around an element. */
interface Around extends Place {
  type: string;
  componentTag?: string;
  parent?: Around | null;
}

export const svelte: Framework = { chains: svelteChains, handlers };

function handlers(target: EventTarget, event: string): FrameworkHandlers | undefined {
  // Releases before the symbol kept `__click`, with the handler first in a list.
  const delegated: unknown = underSymbol(target, 'events')?.[event] ?? Reflect.get(target, `__${event}`);
  return delegated || '__svelte_meta' in target ? { own: [delegated].flat().slice(0, 1) } : undefined;
}

function svelteChains(): (element: Element) => Link | undefined {
  const link = (name: string, { file, line, column }: Place, around?: Around | null): Link => {
    const caller = callerOf(file, around);
    return { clue: { name, file, line, column: column + 1 }, caller: caller && componentLink(caller) };
  };
  const componentLink: (used: Around) => Link = memoize((used) => link(used.componentTag ?? '', used, used.parent));
  return (element) => {
    const meta = Reflect.get(element, '__svelte_meta') as { loc?: Place; parent?: Around } | undefined;
    return meta?.loc && link(element.localName, meta.loc, meta.parent);
  };
}

/** Passes over the components that only show what `file` gave them as a snippet, to where `file` itself is used. */
function callerOf(file: string, around: Around | null | undefined): Around | undefined {
  let lent = false;
  for (; around; around = around.parent) {
    if (around.type === 'render' && around.file !== file) lent = true;
    if (around.type !== 'component') continue;
    if (around.file === file) lent = false;
    else if (!lent) return around;
  }
  return undefined;
}
