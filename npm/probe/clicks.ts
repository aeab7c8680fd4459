// The clicks of a step or of the explorer, as they reach the page.
let last: Element | undefined;
let onClick: ((target: Element) => void) | undefined;

/** Runs before listeners are watched, since this one is not the page's. */
export function watchClicks(): void {
  const note = (event: Event) => {
    const [target] = event.composedPath();
    if (!event.isTrusted || !(target instanceof Element)) return;
    last = target;
    onClick?.(target);
  };
  addEventListener('pointerdown', note, true);
}

export function lastClicked(): Element | undefined {
  return last;
}

/** It is called before the page hears of the click. */
export function beforeEachClick(callback: (target: Element) => void): void {
  onClick = callback;
}
