// Hydration changes nothing that can be seen, but until it ends, elements have no source and effects have not run.

interface Root {
  current: { memoizedState: { isDehydrated?: boolean } | null };
  /** The task in which React will go on rendering. */
  callbackNode?: object | null;
}

export function isReactHydrating(): boolean {
  return reactRoots().some((root) => root.current.memoizedState?.isDehydrated);
}

/** This holds too while React hydrates a part of the page, as behind a `loading.tsx`. */
export function isReactRendering(): boolean {
  return reactRoots().some((root) => root.callbackNode);
}

export function hasReactRoot(): boolean {
  return reactRoots().length > 0;
}

/** React tells its DevTools of a root only once that has rendered, so roots are looked for where apps mount. */
export function reactRoots(): Root[] {
  return [document, ...document.querySelectorAll('body, body > *, #root, #app')].flatMap((container) => {
    const key = Object.keys(container).find((name) => name.startsWith('__reactContainer$'));
    return (key && (Reflect.get(container, key) as { stateNode: Root } | null)?.stateNode) || [];
  });
}
