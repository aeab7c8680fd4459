// In a guarded copy nothing reaches the network. This closes the ways out that need none, and keeps the page in place.
const STILL = `* { scroll-behavior: auto !important; caret-color: transparent !important }`;

let attempts = 0;

/** Runs before the page's own scripts. */
export function guardDocument(): void {
  // Its UDP would not go through the proxy that holds everything else.
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name);
  window.open = () => (attempts++, null);
  window.print = window.close = () => void attempts++;
}

/** From now on the page stays where it is, and its picture changes only with what is done to it. */
export function beginOperating(): void {
  const { navigation } = window as unknown as { navigation?: EventTarget };
  navigation?.addEventListener('navigate', (event) => {
    attempts++;
    if (!(event as Event & { destination: { sameDocument: boolean } }).destination.sameDocument) event.preventDefault();
  });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STILL);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}

/** How often the page has tried to navigate, to open a window or to print. */
export function attemptsToLeave(): number {
  return attempts;
}
