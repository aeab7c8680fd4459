// Only the page's size is emulated, and the screen's with it. The browser's window keeps its own.

/** For a page that chooses its layout by the window. The screen may follow only after the `resize` event. */
export function fitWindowToPage(): void {
  const isTop = window === window.top;
  Object.defineProperties(window, {
    outerWidth: { get: () => (isTop ? innerWidth : screen.width) },
    outerHeight: { get: () => (isTop ? innerHeight : screen.height) },
  });
}
