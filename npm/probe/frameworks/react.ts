// In development, the stack of an element's creation tells where it is written. A production build needs stamps.
import { memoize } from '../tree.js';
import { type Clue, clueOfStamp, type Link } from './clue.js';
import type { Framework, FrameworkHandlers } from './framework.js';
import {
  type Fiber,
  type Renderer,
  type ServerComponent,
  stampOf,
  stampOnRender,
  watchCommit,
} from './react-stamps.js';

/** React keeps these itself from 19.1 on. Each is found by its element's props. */
const stacks = new WeakMap<object, Error>();

export const react: Framework = { watch: watchReact, chains: reactChains, handlers };

function handlers(target: EventTarget, event: string): FrameworkHandlers | undefined {
  const keys = Object.keys(target);
  // A root listens for every event, on behalf of all that it renders.
  if (keys.some((key) => key.startsWith('__reactContainer$'))) return { own: [], coversListeners: true };
  const props = keys.find((key) => key.startsWith('__reactProps$'));
  if (!props) return undefined;
  const name = `on${event.replace('dbl', 'double')}`;
  const named = (all: unknown) =>
    Object.entries(all ?? {}).flatMap(([key, it]) => (key.toLowerCase() === name ? [it as unknown] : []));
  const own = named(Reflect.get(target, props)).filter(Boolean);
  // A library's component wraps the handler that it is given in one of its own.
  const fiber = Reflect.get(target, props.replace('Props', 'Fiber')) as Fiber | undefined;
  for (let above = fiber?.return; own.length > 0 && above && typeof above.type !== 'string'; above = above.return) {
    own.push(...named(above.memoizedProps));
  }
  return { own, coversListeners: keys.some((key) => key.startsWith('_reactListening')) };
}

/** Stands in for React's DevTools, to which every copy of React hands its internals. */
function watchReact(): void {
  const renderers = new Map<number, Renderer>();
  const hook = {
    renderers,
    supportsFiber: true,
    inject(renderer: Renderer) {
      keepEveryStack(renderer);
      return renderers.set(renderers.size + 1, renderer).size;
    },
    onCommitFiberRoot: (_: number, root: { current: Fiber }) => watchCommit(root.current),
    onCommitFiberUnmount() {},
    onScheduleFiberRoot() {},
  };
  Object.assign(window, { __REACT_DEVTOOLS_GLOBAL_HOOK__: hook });
  stampOnRender(renderers);
}

function reactChains(): (element: Element) => Link | undefined {
  const linkOf: (owner: Fiber | ServerComponent) => Link = memoize((owner) => {
    const next = 'memoizedProps' in owner ? owner._debugOwner : owner.owner;
    return { clue: debugClue(owner), caller: next ? linkOf(next) : undefined };
  });
  const stampedLinkOf: (fiber: Fiber) => Link | undefined = memoize((fiber) => {
    const stamp = stampOf(fiber);
    if (stamp) return { clue: clueOfStamp(stamp.site), caller: stamp.owner && stampedLinkOf(stamp.owner) };
    // A library made this element, for the nearest component above it.
    let above = fiber.return;
    while (above && typeof above.type === 'string') above = above.return;
    return above ? stampedLinkOf(above) : undefined;
  });
  return (element) => {
    const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
    const fiber = key && (Reflect.get(element, key) as Fiber);
    return fiber ? ('__coraStamped' in window && stampedLinkOf(fiber)) || linkOf(fiber) : undefined;
  };
}

function keepEveryStack({ version, bundleType, currentDispatcherRef: internals }: Renderer): void {
  // React stops recording stacks after 10,000 elements in a second.
  if (internals && 'recentlyCreatedOwnerStacks' in internals) {
    Object.defineProperty(internals, 'recentlyCreatedOwnerStacks', { get: () => 0, set() {} });
  } else if (bundleType === 1 && /^(1[78]|19\.0)\./.test(version ?? '')) {
    // Freezing it is the last thing that React does to a new element.
    Object.freeze = new Proxy(Object.freeze, {
      apply(freeze, _, [value]: [{ $$typeof?: symbol; props?: object } | undefined]) {
        if (value?.$$typeof && value.props) stacks.set(value.props, new Error());
        return freeze(value);
      },
    });
  }
}

function debugClue(owner: Fiber | ServerComponent): Clue | undefined {
  if (!('memoizedProps' in owner)) return clueOfFrame(framesOf(owner.debugStack)[1], owner.name ?? '');
  const { type, _debugSource: source, _debugStack: stack, memoizedProps: props } = owner;
  const name = typeof type === 'string' ? type : (type?.displayName ?? type?.name ?? '');
  if (stack) return clueOfFrame(framesOf(stack)[1], name);
  const frames = framesOf(props ? stacks.get(props) : undefined);
  const maker = frames.slice(0, 6).findLastIndex((frame) => /^\s*at (\S+\.)?(jsx|createElement)\w* /.test(frame));
  const mapped = maker < 0 ? undefined : clueOfFrame(frames[maker + 1], name);
  // Its line is wrong where a plugin has put code in front of the file, as Vite's does for Fast Refresh.
  const noted = source && { name, file: source.fileName, line: source.lineNumber, column: source.columnNumber };
  return mapped ? { ...mapped, otherwise: noted } : noted;
}

function framesOf(error: Error | undefined): string[] {
  return error?.stack?.split('\n').slice(1) ?? [];
}

function clueOfFrame(frame: string | undefined, name: string): Clue | undefined {
  const [, script, line, column] = /([a-z-]+:\/\/.*):(\d+):(\d+)\)?$/.exec(frame ?? '') ?? [];
  return script ? { name, script, line: Number(line), column: Number(column) } : undefined;
}
