// The page's slower timers, which the explorer stops so that only its own clicks change the page.
import { now } from './timers.js';
import { heldToasts, releaseToasts } from './toasts.js';

/** What repeats this seldom is a clock, a poll or a carousel. */
const CLOCK_MS = 200;
/** A later timer or a longer animation is waited for only while the page shows that it is loading. */
export const SOON_MS = 3000;
/** A timer that ends a toast is about this long. */
export const [TOAST_FROM_MS, TOAST_UP_TO_MS] = [1000, 10_000];

/** Each with what it would call, unless it is an interval. */
const clocks = new Map<number, { delay: number; since: number; callback?: () => void }>();
let hasLateOneFired = false;
/** What would have ended the toast that is held. */
const spared: (() => void)[] = [];

export function addClock(id: number, delay: number, callback?: () => void): void {
  if (delay >= CLOCK_MS) clocks.set(id, { delay, since: now(), callback });
}

export function noteFired(delay: number): void {
  hasLateOneFired ||= delay > SOON_MS;
}

/** A timer that settling does not wait for has fired, or has used a quarter of its time. */
export function hasAgedClock(): boolean {
  return (
    hasLateOneFired || [...clocks.values()].some(({ delay, since }) => delay > SOON_MS && now() - since > delay / 4)
  );
}

export function removeClock(id: number): void {
  clocks.delete(id);
}

export function spare(end: () => void): void {
  spared.push(end);
}

export function hasSparedToast(): boolean {
  return spared.length > 0;
}

export function clearClocks(): void {
  const hasToast = heldToasts().length > 0;
  for (const [id, { delay, callback }] of [...clocks]) {
    if (hasToast && callback && delay >= TOAST_FROM_MS && delay <= TOAST_UP_TO_MS) spare(callback);
    clearTimeout(id);
  }
}

/** Lets a held toast go, and says whether there was one. */
export function endToasts(): boolean {
  releaseToasts();
  const ends = spared.splice(0);
  for (const end of ends) setTimeout(end);
  return ends.length > 0;
}
