// Whether the clicks of a page's steps are ones that the explorer would make too.
import { beforeEachClick } from '../clicks.js';
import { outwards } from '../geometry.js';
import { shownElements } from '../on-screen.js';
import { triggerKinds } from './trigger-kinds.js';

let count = 0;

export function followSteps(): void {
  let earlier: Set<Element> | undefined;
  beforeEachClick((target) => {
    const trigger = outwards(target).find(triggerKinds());
    // The explorer goes on only with what the click before has shown.
    if (trigger && !earlier?.has(trigger)) count++;
    earlier = shownElements();
  });
}

export function explorableClicks(): number {
  return count;
}
