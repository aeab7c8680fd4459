import { boxOf, hasSize, hitBeside, intersection, screenBox } from '../geometry.js';
import { contains } from '../tree.js';
import { CONTROLS } from './trigger-kinds.js';

export interface Point {
  x: number;
  y: number;
}

/** Where a click lands on the element, as the page is scrolled now. A row is clicked beside the controls that it holds. */
export function pointOn(element: Element): Point | undefined {
  const [firstLine, secondLine] = element.getClientRects();
  const box = intersection(firstLine && secondLine ? firstLine : boxOf(element), screenBox());
  const shares = hasSize(box) ? [0.5, 0.25, 0.75, 0.1, 0.9, 0.02] : [];
  const points = shares.map((share) => ({ x: box.left + share * box.width, y: box.top + box.height / 2 }));
  return points.find(({ x, y }) => {
    const hit = hitBeside(element, x, y);
    const inner = hit?.closest(CONTROLS);
    if (hit?.closest('label')?.control === element) return true;
    return contains(element, hit) && (element.matches(CONTROLS) || !inner || !contains(element, inner));
  });
}
