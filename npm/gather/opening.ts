// Tries what a click or a step has opened, before anything else has moved the focus.
import type { Modal, Opening, Toggle } from '#wasm/tools';

import { ask } from '../browser/script.js';
import { settle } from '../browser/settle.js';
import type { Gatherer, OperatedPage } from './gatherer.js';

/** The smallest phone in common use. */
const SMALL_SCREEN = { width: 320, height: 568 };
/** Past a modal's end there may be a stop that sends the focus back, and the browser's own. */
const PRESSES_PAST_END = 3;

export const opening: Gatherer<Opening> = {
  operates: async (page) => {
    const modal = await ask(page.frame, 'describeModal', page.ignore);
    if (modal) return { modal: { ...modal, isWaiting: page.isWaiting, ...(await tryModal(page)) } };
    if (page.arrival !== 'click') return {};
    const messages = await ask(page.frame, 'describeMessages', page.ignore);
    return { messages, toggle: messages.some(({ isToast }) => isToast) ? undefined : await tryToggle(page) };
  },
  appliesTo: (arrival) => arrival === 'click' || arrival === 'steps',
};

type Tried = Pick<Modal, 'reachedBehind' | 'outOfReach' | 'wasMeasured' | 'closedBy' | 'lostFocus'>;

async function tryModal(page: OperatedPage): Promise<Tried> {
  const { frame, tab } = page;
  const isOpen = () => ask(frame, 'isModalOpen');
  page.noteChange();
  const reachedBehind = (await tabPast(page, 'last', 'Tab')) ?? (await tabPast(page, 'first', 'Shift+Tab'));
  // One that closes as the focus leaves has nothing more to show.
  if (!(await isOpen())) await reopen(page);

  const wide = tab.size;
  if (await tab.resize(SMALL_SCREEN)) await settle(tab);
  const wasMeasured = await isOpen();
  const outOfReach = wasMeasured ? await ask(frame, 'partOutOfReach') : undefined;
  if (await tab.resize(wide)) await settle(tab);
  if (!(await isOpen())) await reopen(page);

  const closesBy = async (key: string) => {
    await tab.page.keyboard.press(key);
    await settle(tab);
    return !(await isOpen());
  };
  await ask(frame, 'focusEndOfModal', 'first');
  // The first press may close only a tooltip or a list.
  const byEscape = (await closesBy('Escape')) || (await closesBy('Escape'));
  const byButton =
    !byEscape && page.mayActivate && (await ask(frame, 'focusCloseButton', page.ignore)) && (await closesBy('Enter'));
  const closedBy = byEscape ? 'escape' : byButton ? 'button' : undefined;
  return {
    reachedBehind,
    outOfReach,
    wasMeasured,
    closedBy,
    lostFocus: closedBy !== undefined && (await ask(frame, 'hasLostFocus')),
  };
}

async function tabPast(
  { frame, tab }: OperatedPage,
  end: 'first' | 'last',
  key: string,
): Promise<Modal['reachedBehind']> {
  await ask(frame, 'focusEndOfModal', end);
  for (let presses = 0; presses < PRESSES_PAST_END; presses++) {
    await tab.page.keyboard.press(key);
    const stop = await ask(frame, 'stopAfterTab');
    if (stop !== 'between') return stop === 'inside' ? undefined : stop;
  }
  return undefined;
}

async function reopen(page: OperatedPage): Promise<void> {
  await page.reload();
  await ask(page.frame, 'describeModal', page.ignore);
}

async function tryToggle(page: OperatedPage): Promise<Toggle | undefined> {
  const { frame, tab } = page;
  const toggle = await ask(frame, 'describeToggle');
  const point = toggle && !toggle.isExposed && !toggle.behaviour ? await ask(frame, 'pointOnOpener') : undefined;
  if (!toggle || !point) return toggle;
  const first = await ask(frame, 'noteFirstClick');
  await tab.page.mouse.click(point.x, point.y);
  await tab.page.mouse.move(-1, -1);
  await settle(tab);
  return { ...toggle, behaviour: await ask(frame, 'behaviourAfterSecondClick', first) };
}
