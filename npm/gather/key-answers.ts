// Presses Space and Enter on one of each kind of custom control.
import type { CustomControl, Handle, KeyAnswer, KeyAnswers } from '#wasm/tools';

import { ask } from '../browser/script.js';
import { type Gatherer, IDLE_KEY, type OperatedPage } from './gatherer.js';

const MOST_KINDS = 40;

export const keyAnswers: Gatherer<KeyAnswers> = { operates: pressKeys };

async function pressKeys(page: OperatedPage): Promise<KeyAnswers> {
  const kinds = await ask(page.frame, 'customControls', page.ignore);
  if (kinds.length === 0) page.noteUntouched();
  if (kinds.length > 0 && !page.mayActivate) {
    page.fallShort({ kind: 'notAllowed' });
    return { controls: [] };
  }
  if (kinds.length > MOST_KINDS) page.fallShort({ kind: 'limit', count: MOST_KINDS, of: 'kinds of custom control' });

  let hasChanged = false;
  const answers = async (element: Handle, key: string) => {
    let answer = await press(page, element, key);
    // An earlier key may have done already what this one does, or taken the control away.
    if (answer !== 'acted' && hasChanged) {
      await page.reload();
      hasChanged = false;
      answer = await press(page, element, key);
    }
    hasChanged ||= answer === 'acted';
    return answer;
  };
  const controls: CustomControl[] = [];
  for (const kind of kinds.slice(0, MOST_KINDS)) {
    const [element] = kind.elements as [Handle];
    const space = kind.role === 'link' ? undefined : await answers(element, 'Space');
    const isToggle = kind.role === 'checkbox' || kind.role === 'switch';
    const enter = kind.isLink ? 'acted' : isToggle ? undefined : await answers(element, 'Enter');
    controls.push({ ...kind, space, enter });
  }
  if (hasChanged) page.noteChange();
  return { controls };
}

/** Nothing where the control does not take the focus. */
async function press({ frame, tab }: OperatedPage, element: Handle, key: string): Promise<KeyAnswer | undefined> {
  const effectsOf = async (pressed: string) => (await tab.page.keyboard.press(pressed), ask(frame, 'keyEffects'));
  if (!(await ask(frame, 'focusForKey', element))) return undefined;
  await effectsOf(IDLE_KEY);
  const idle = await effectsOf(IDLE_KEY);
  const effects = (await effectsOf(key)).filter((effect) => !idle.includes(effect));
  return effects.some((effect) => effect !== 'preventDefault') ? 'acted' : effects.length > 0 ? 'cancelled' : 'nothing';
}
