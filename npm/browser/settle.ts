import { setTimeout as sleep } from 'node:timers/promises';

import { Unresponsive, within } from './deadline.js';
import type { Rest } from '../probe/activity.js';
import { ask } from './script.js';
import { LOAD_MS, type Tab } from './tab.js';

export const CAP_SECONDS = 10;
export const ANSWER_MS = 30_000;
const ROUND_MS = 500;
/** On an overloaded machine the whole cap can pass in one look at a page that is merely slow. */
const FEWEST_ROUNDS = 10;
/** A dev server reloads a page a few times as it finds its dependencies, and a sign-in passes through several. */
const [MANY_LOADS, FEW_LOADS] = [10, 3];

export class Reloading extends Error {}

/** Waits until the page and its frames have come to rest. Gives `false` at the time cap, which a load renews. */
export async function settle(tab: Tab, heldToasts?: string[]): Promise<boolean> {
  const { traffic } = tab;
  const started = Date.now();
  let cap = started + CAP_SECONDS * 1000;
  let [largest, running] = [0, 0];
  const earlier = traffic.documents;
  for (let round = 0; Date.now() < cap || (round < FEWEST_ROUNDS && Date.now() < started + LOAD_MS); round++) {
    const began = performance.now();
    if (traffic.hasBroken) return false;
    const loads = traffic.documents - earlier;
    if (loads >= MANY_LOADS || (loads >= FEW_LOADS && running > CAP_SECONDS * 1000)) throw new Reloading();
    const { quiet, checkedAfter, size, starting } = await restOf(tab, heldToasts);
    const isStarting = traffic.isCompiling() || (starting && traffic.errors.length === 0);
    if (size > largest) traffic.forgetPolls();
    largest = size;
    const waiting = isStarting || traffic.open().length > 0;
    if (quiet && !waiting && traffic.changedAt <= began + checkedAfter) return true;
    if (isStarting && Date.now() < started + LOAD_MS) cap = Date.now() + CAP_SECONDS * 1000;
    if (waiting) await untilTraffic(tab);
    if (!isStarting) running += performance.now() - began;
  }
  if (traffic.documents - earlier >= FEW_LOADS) throw new Reloading();
  return false;
}

/** Asking the page again costs a frame, and tells nothing while its requests are open. */
async function untilTraffic({ traffic }: Tab): Promise<void> {
  const [changedAt, end] = [traffic.changedAt, Date.now() + ROUND_MS / 2];
  do await sleep(20);
  while (changedAt === traffic.changedAt && traffic.open().length > 0 && Date.now() < end);
}

async function restOf({ page }: Tab, heldToasts?: string[]): Promise<Rest> {
  // A frame that is stuck must not hold the page.
  const frames = page.frames().filter((frame) => frame.parentFrame());
  const answers = frames.map((frame) =>
    within(4 * ROUND_MS, ask(frame, 'untilQuiet', ROUND_MS)).catch(() => undefined),
  );
  try {
    const top = await within(ANSWER_MS, ask(page.mainFrame(), 'untilQuiet', ROUND_MS, heldToasts));
    const moreFrames = page.frames().length > frames.length + 1;
    return {
      ...top,
      // A frame may have answered long before.
      checkedAfter: frames.length > 0 ? 0 : top.checkedAfter,
      quiet: top.quiet && !moreFrames && (await Promise.all(answers)).every((each) => each?.quiet ?? true),
    };
  } catch (error) {
    if (error instanceof Unresponsive || !isNavigation(error)) throw error;
    return { quiet: false, checkedAfter: 0, size: 0 };
  }
}

export function isNavigation(error: unknown): boolean {
  return error instanceof Error && /context was destroyed|interrupted by another navigation/.test(error.message);
}
