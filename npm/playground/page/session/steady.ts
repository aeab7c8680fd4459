import { useLayoutEffect, useRef } from 'preact/hooks';

/** Gives a function that keeps a pressed button under the pointer, however the page changes until it is at rest. */
export function useSteadyButton(isAtRest: boolean): (button: HTMLElement) => void {
  const pressed = useRef<{ button: HTMLElement; top: number } | undefined>(undefined);
  useLayoutEffect(() => {
    if (!pressed.current) return;
    scrollBy(0, pressed.current.button.getBoundingClientRect().top - pressed.current.top);
    if (isAtRest) pressed.current = undefined;
  });
  return (button) => {
    pressed.current = { button, top: button.getBoundingClientRect().top };
    // A page that got shorter would take the room to scroll in.
    const view = button.closest<HTMLElement>('.view')!;
    view.style.minHeight = `${Math.min(view.offsetHeight, innerHeight - view.getBoundingClientRect().top)}px`;
  };
}
