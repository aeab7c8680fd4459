// Tells when a document has come to rest. Whatever repeats without the page growing is endless, and is not waited for.
import {
  addClock,
  clearClocks,
  hasSparedToast,
  noteFired,
  removeClock,
  SOON_MS,
  spare,
  TOAST_FROM_MS,
  TOAST_UP_TO_MS,
} from './clocks.js';
import { isReactHydrating, isReactRendering } from './frameworks/react-work.js';
import { isStoryRunning } from './story.js';
import { nextFrame, now, startTimer } from './timers.js';
import { forgetToasts, heldToasts, holdToasts, noteToasts } from './toasts.js';
import { DEV_TOOLS } from './tree.js';
import { noteHiddenFromAxe } from './hidden-from-axe.js';

const QUIET_MS = 100;
/** A page that has loaded answers a click with timers, frames and requests, which are all watched. */
const HURRIED_QUIET_MS = 40;
const FRAME_MS = 1000;
const ENDLESS_AFTER_MS = 1500;
const LOADING_MS = 8000;
/** Every Vue app in development waits three seconds for the Vue DevTools, and then changes nothing. */
const DEV_TOOLS_TIMER = '__VUE_DEVTOOLS_HOOK_REPLAY__';

// Kept from before the page replaces them.
const whenIdle = window.requestIdleCallback.bind(window);

const timers = new Map<unknown, number>();
const firstSeen = new Map<unknown, number>();
const roots = new Set<Document | ShadowRoot>();
let lastChange = now();
let largestSize = 0;
let wantsFrame = false;
let isHurried = false;

export function watchActivity(): void {
  const observer = new MutationObserver((records) => {
    const size = document.getElementsByTagName('*').length;
    if (size > largestSize) firstSeen.clear();
    largestSize = Math.max(size, largestSize);
    if (records.filter(({ target }) => isNews(target)).length > 0) lastChange = now();
  });
  const observe = (root: Document | ShadowRoot) => {
    roots.add(root);
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  };
  observe(document);
  addEventListener('resize', beginStep);
  Element.prototype.attachShadow = new Proxy(Reflect.get(Element.prototype, 'attachShadow'), {
    apply(attach, host: Element, options: [ShadowRootInit]) {
      // axe can check a shadow root only where it is open.
      const root = attach.call(host, { ...options[0], mode: 'open' });
      if (options[0].mode === 'closed') noteHiddenFromAxe(root);
      if (!host.matches(DEV_TOOLS)) observe(root);
      return root;
    },
  });
  watchTimers();
}

/** Keeps the page from counting as quiet until the function that it gives is called, or the time is up. */
export function hold(subject: unknown, milliseconds: number): () => void {
  if (!isNews(subject)) return () => {};
  const end = () => void (timers.delete(end) && (lastChange = now()));
  timers.set(end, 0);
  startTimer(end, milliseconds);
  return end;
}

/** After a step, what had been repeating may matter again. */
export function beginStep(): void {
  firstSeen.clear();
  lastChange = now();
}

/** Before a step, whose toasts are not those of the steps before. */
export function beginTargetStep(): void {
  forgetToasts();
  beginStep();
}

/** From now on the page changes only with what is done to it, and its transitions take no time. */
export function stopClocks(): void {
  clearClocks();
  isHurried = true;
}

/** One that could end a toast is set, or was kept from firing. */
export function hasTimerForToast(): boolean {
  return hasSparedToast() || [...timers.values()].some((delay) => delay >= TOAST_FROM_MS && delay <= TOAST_UP_TO_MS);
}

/** Waits for the timers that are now running and no longer than this, and for a frame that was asked for. */
export async function untilTimersFire(longest: number): Promise<void> {
  const short = [...timers].flatMap(([id, delay]) => (typeof id === 'number' && delay <= longest ? id : []));
  if (wantsFrame) await frameTime();
  while (short.some((id) => timers.has(id))) await new Promise((resolve) => startTimer(resolve, 1));
  beginStep();
}

export interface Rest {
  quiet: boolean;
  /** How long after the call its last check began. That check has seen the effect of any request that ended before. */
  checkedAfter: number;
  /** The most elements that the document has had. */
  size: number;
  /** Next.js's dev server hides a page until it has hydrated, and a story is not there until it has played. */
  starting?: boolean;
}

/** Waits at most `limit` milliseconds, and not for the end of toasts with these texts. */
export async function untilQuiet(limit: number, toasts?: string[] | null): Promise<Rest> {
  if (toasts) holdToasts(toasts);
  // A sandboxed frame without scripts runs no timer, and nothing in it changes.
  if (matchMedia('(scripting: none)').matches) return { quiet: true, checkedAfter: 0, size: 0 };
  const start = now();
  for (;;) {
    const checkedAfter = now() - start;
    loadLazyFrames();
    if (isHurried) hurryAnimations();
    // Drawing a frame keeps three processes busy, so none is asked for while there is another reason to wait.
    const quiet = isQuietAt(now()) && (await isQuietAtNextFrame());
    if (hasTimerForToast() && !showsLoading()) noteToasts();
    const starting = document.querySelector('style[data-next-hide-fouc]') !== null || isStoryRunning();
    if (quiet || now() >= start + limit) return { quiet, checkedAfter, size: largestSize, starting };
    const rest = Math.ceil(quietFrom() - now());
    await new Promise((resolve) => startTimer(resolve, rest > 0 ? rest : 25));
  }
}

function quietFrom(): number {
  return lastChange + (isHurried ? HURRIED_QUIET_MS : QUIET_MS);
}

function isQuietAt(time: number): boolean {
  return time >= quietFrom() && !isBusy() && !isStoryRunning();
}

async function isQuietAtNextFrame(): Promise<boolean> {
  // A framework that renders in slices changes nothing until it is done, but leaves no idle time.
  const isBusyRendering = (!isHurried || isReactRendering()) && !(await hasIdleTime()) && isReactRendering();
  const isRendering = isReactHydrating() || isBusyRendering;
  const drawnAt = await frameTime();
  return drawnAt !== undefined && !isRendering && isQuietAt(drawnAt);
}

/** Holds what still moves at a fixed point, so that every scan measures the same colours. */
export function freezeAnimations(): void {
  finishAnimations();
  for (const animation of runningAnimations()) {
    animation.pause();
    animation.currentTime = 0;
  }
}

export function finishAnimations(): void {
  for (const animation of runningAnimations()) if (Number.isFinite(timeLeft(animation))) animation.finish();
}

/**
 * When the next frame began, if one comes. Libraries leave work, such as setting the title, to the frame after a change,
 * and on a busy machine that comes late. A frame out of sight may never draw one.
 */
function frameTime(): Promise<number | undefined> {
  if (window !== window.top || document.hidden) return Promise.resolve(now());
  return new Promise((resolve) => {
    nextFrame(() => startTimer(resolve, 0, now()));
    startTimer(resolve, FRAME_MS);
  });
}

/** After a key or a click, the browser is not idle until it has drawn a frame. */
function hasIdleTime(): Promise<boolean> {
  nextFrame(() => {});
  return new Promise((resolve) => whenIdle(({ didTimeout }) => resolve(!didTimeout), { timeout: 1000 }));
}

function isBusy(): boolean {
  if (document.readyState !== 'complete' || document.fonts.status === 'loading') return true;
  const nextTimer = [...timers.values()].reduce((least, delay) => Math.min(least, delay), Infinity);
  if (nextTimer <= SOON_MS && !wouldEndToast(nextTimer)) return true;
  if (nextTimer <= LOADING_MS && showsLoading()) return true;
  return runningAnimations().some(
    (animation) => timeLeft(animation) <= SOON_MS && isNews((animation.effect as KeyframeEffect).target),
  );
}

function wouldEndToast(delay: number): boolean {
  return delay >= TOAST_FROM_MS && heldToasts().length > 0 && !showsLoading();
}

/** A toast may leave when its bar has run down. */
function hurryAnimations(): void {
  const finite = runningAnimations().filter((animation) => Number.isFinite(timeLeft(animation)));
  for (const animation of finite) {
    if (!wouldEndToast(timeLeft(animation))) animation.finish();
    else {
      animation.pause();
      spare(() => animation.finish());
    }
  }
}

function isNews(subject: unknown): boolean {
  if (!firstSeen.has(subject)) firstSeen.set(subject, now());
  return now() - (firstSeen.get(subject) ?? 0) < ENDLESS_AFTER_MS;
}

function watchTimers(): void {
  window.setTimeout = new Proxy(Reflect.get(window, 'setTimeout'), {
    apply(start, _, [callback, delay, ...rest]: unknown[]) {
      if (typeof callback !== 'function') return Reflect.apply(start, window, [callback, delay]) as unknown;
      const call = () => void Reflect.apply(callback, window, rest);
      const fire = () => {
        timers.delete(id);
        removeClock(id);
        noteFired(Number(delay));
        if (wouldEndToast(Number(delay))) spare(call);
        else call();
      };
      const id = Reflect.apply(start, window, [fire, delay]) as number;
      addClock(id, Number(delay), call);
      const code = Function.prototype.toString.call(callback);
      if (code.includes(DEV_TOOLS_TIMER)) return id;
      // Every `await sleep()` has the same native callback, so only the delay tells one from another.
      if (isNews(code.includes('[native code]') ? delay : code)) timers.set(id, Number(delay) || 0);
      return id;
    },
  });
  window.setInterval = new Proxy(Reflect.get(window, 'setInterval'), {
    apply(start, _, parameters: unknown[]) {
      const id = Reflect.apply(start, window, parameters) as number;
      addClock(id, Number(parameters[1]));
      return id;
    },
  });
  window.requestAnimationFrame = new Proxy(Reflect.get(window, 'requestAnimationFrame'), {
    apply(request, _, [callback]: [FrameRequestCallback]) {
      if (!wantsFrame) nextFrame(() => (wantsFrame = false));
      wantsFrame = true;
      return request.call(window, callback);
    },
  });
  for (const name of ['clearTimeout', 'clearInterval'] as const) {
    window[name] = new Proxy(Reflect.get(window, name), {
      apply(clear, _, [id]: [number]) {
        timers.delete(id);
        removeClock(id);
        Reflect.apply(clear, window, [id]);
      },
    });
  }
}

function showsLoading(): boolean {
  const busy = document.querySelector('[aria-busy="true"], [class*="skeleton" i], [class*="spinner" i]');
  return busy?.checkVisibility() === true || /^\s*loading\b.{0,30}$/im.test(document.body?.innerText ?? '');
}

function loadLazyFrames(): void {
  for (const root of roots) {
    for (const frame of root.querySelectorAll('iframe')) if (frame.loading === 'lazy') frame.loading = 'eager';
  }
}

function runningAnimations(): Animation[] {
  return [...roots]
    .flatMap((root) => root.getAnimations())
    .filter((animation) => animation.playState === 'running' && animation.timeline === document.timeline);
}

function timeLeft({ effect, currentTime, playbackRate }: Animation): number {
  return (Number(effect?.getComputedTiming().endTime) - Number(currentTime)) / Math.abs(playbackRate);
}
