// Tries what a person would, where Tab goes round and round.
import type { FocusLoop, Handle, WayOut } from '#wasm/tools';

import { ask } from '../browser/script.js';
import { settle } from '../browser/settle.js';
import type { OperatedPage } from './gatherer.js';

const MOST_KEYS = 4;
const MOST_CONTROLS = 8;

export async function findWayOut(page: OperatedPage, loop: FocusLoop, controls: Handle[]): Promise<FocusLoop> {
  const { frame, tab } = page;
  const { keyboard } = tab.page;
  const leavesBy = async (key: string) => {
    for (let presses = 0; presses <= loop.stops.length + 1; presses++) {
      await keyboard.press(key);
      const where = await ask(frame, 'whereIsFocus');
      if (typeof where === 'number' ? !loop.stops.includes(where) : where === 'end') return true;
      if (where === 'start' && loop.stops.length > 0) return true;
    }
    return false;
  };
  const leavesAfter = async (key: string, from = loop.stops[0]) => {
    // A trap may refuse the focus to any stop but the next.
    let where = await ask(frame, 'moveFocus', from ?? 'start');
    for (let presses = 0; from !== undefined && where !== from && presses < loop.stops.length; presses++) {
      await keyboard.press('Tab');
      where = await ask(frame, 'whereIsFocus');
    }
    await keyboard.press(key);
    await ask(frame, 'beginStep');
    await settle(tab);
    return leavesBy('Tab');
  };
  const triedKeys = new Set<string>();
  const leavesAsAdvertised = async () => {
    for (const key of (await ask(frame, 'advertisedKeys')).slice(0, MOST_KEYS)) {
      if (!triedKeys.has(key) && triedKeys.add(key) && (await leavesAfter(key).catch(() => false))) return true;
    }
    return false;
  };
  const out = (wayOut: WayOut) => ({ ...loop, wayOut });

  if (await leavesAfter('Escape')) return out('escape');
  if (await leavesAsAdvertised()) return out('advertisedKey');
  const pressed = page.mayActivate ? controls.slice(0, MOST_CONTROLS) : [];
  for (const control of pressed) {
    if (await leavesAfter('Enter', control)) return out('control');
    if (await leavesAsAdvertised()) return out('advertisedKey');
  }
  const hasUntriedControl = loop.hasUntriedControl && (pressed.length === 0 || pressed.length < controls.length);
  await ask(frame, 'moveFocus', loop.stops[0] ?? 'start');
  return { ...loop, hasUntriedControl, wayOut: (await leavesBy('Shift+Tab')) ? 'shiftTab' : undefined };
}
