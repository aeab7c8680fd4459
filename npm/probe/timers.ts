// Kept from before the probe wraps them, or the page replaces them.
export const startTimer = window.setTimeout.bind(window);
export const nextFrame = window.requestAnimationFrame.bind(window);
export const now = performance.now.bind(performance);
