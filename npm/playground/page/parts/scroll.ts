import { useLayoutEffect, useRef } from 'preact/hooks';

/** Pixels of the neighbours, which show that the list goes on. */
const GLIMPSE = 52;

/** Keeps a list's checked item in view. `scrollIntoView` would move the page too, and the place where Tab starts. */
export function useCheckedInView(causes: unknown[]) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = list.current;
    const item = box?.querySelector(':checked')?.parentElement;
    if (!box || !item) return;
    const lowest = item.offsetTop + item.offsetHeight + GLIMPSE - box.clientHeight;
    box.scrollTop = Math.min(item.offsetTop - GLIMPSE, Math.max(box.scrollTop, lowest));
  }, causes);
  return list;
}
