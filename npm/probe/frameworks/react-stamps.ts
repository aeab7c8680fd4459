// The page's half of `@vispero/cora/vite` for React: a stamped module passes each new element to `__coraStamp`.

export interface Fiber {
  type: string | { name?: string; displayName?: string } | null;
  memoizedProps: Record<symbol, Stamp | undefined> | null;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
  dependencies: { firstContext: Dependency | null } | null;
  _debugOwner?: Fiber | ServerComponent | null;
  _debugSource?: { fileName: string; lineNumber: number; columnNumber: number };
  _debugStack?: Error;
}

export interface ServerComponent {
  name?: string;
  owner?: ServerComponent | null;
  debugStack?: Error;
}

export interface Renderer {
  version?: string;
  /** 1 in development. */
  bundleType?: number;
  /** React 19 calls the dispatcher `H`. */
  currentDispatcherRef?: Partial<Record<'H' | 'current', { readContext(context: object): unknown } | null>>;
}

interface Dependency {
  context: object;
  next: Dependency | null;
}

interface ReactElement {
  $$typeof?: symbol;
  props: Record<symbol, Stamp>;
  _owner?: Fiber | null;
}

class Stamp {
  /** The component that was rendering when the element was made. */
  owner?: Fiber;

  constructor(readonly site: string) {}
}

/** A symbol among the props survives `cloneElement`, and never reaches the DOM. */
const STAMP = Symbol('cora');
let hasStamps = false;

export function stampOf(fiber: Fiber): Stamp | undefined {
  return fiber.memoizedProps?.[STAMP];
}

export function stampOnRender(renderers: Map<number, Renderer>): void {
  const stampElement = (element: ReactElement | undefined, site: string) => {
    if (typeof element?.$$typeof !== 'symbol') return element;
    Object.assign(window, { __coraStamped: true });
    const stamp = new Stamp(site);
    if (Object.isFrozen(element)) return stampedCopy(element, stamp);
    element.props[STAMP] = stamp;
    for (const renderer of renderers.values()) leaveOnOwner(stamp, renderer);
    return element;
  };
  Object.defineProperty(window, '__coraStamp', { value: stampElement });
}

/** Gives each stamp the fiber on which it was left. */
export function watchCommit(root: Fiber): void {
  const fibers = hasStamps ? [root] : [];
  for (let fiber = fibers.pop(); fiber; fiber = fibers.pop()) {
    for (let read = fiber.dependencies?.firstContext; read; read = read.next) {
      if (read.context instanceof Stamp) read.context.owner ??= fiber;
    }
    if (fiber.sibling) fibers.push(fiber.sibling);
    if (fiber.child && fiber.child !== fiber.alternate?.child) fibers.push(fiber.child);
  }
}

/** In development an element is frozen, and knows its owner. */
function stampedCopy(element: ReactElement, stamp: Stamp): unknown {
  stamp.owner = element._owner ?? undefined;
  const props = Object.defineProperties(
    {},
    { ...Object.getOwnPropertyDescriptors(element.props), [STAMP]: { value: stamp, enumerable: true } },
  );
  const parts = { ...Object.getOwnPropertyDescriptors(element), props: { value: props, enumerable: true } };
  return Object.defineProperties({}, parts as PropertyDescriptorMap);
}

/** A production build does not say which component is rendering, but notes on its fiber each context that is read. */
function leaveOnOwner(stamp: Stamp, { currentDispatcherRef: internals }: Renderer): void {
  try {
    (internals?.H ?? internals?.current)?.readContext(stamp);
    hasStamps = true;
  } catch {
    // No component is rendering.
  }
}
