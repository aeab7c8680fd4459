// Readies the screen for a picture of one element, and puts all back, since a state may be explored further.
import type { Area, Handle } from '#wasm/tools';

import type { Undo } from './builtins.js';
import { boxOf, concealmentOf, hasSize, intersection, isCovered, outwards, screenBox } from './geometry.js';
import { elementOf } from './handles.js';
import { override } from './override.js';
import { elementAt } from './survey.js';
import { contains } from './tree.js';

const [RED, BLUE] = ['#d7191c', '#1c4fa3'];

const undos: Undo[] = [];

/** Gives its box on the screen. The whole document has none that a picture could point to. */
export function beginPicture(index: number): Area | undefined {
  const element = elementAt(index);
  if (!element || element.matches('html,body') || !element.checkVisibility()) return undefined;
  const { width, height } = intersection(boxOf(element), screenBox());
  if (width * height < 0.99 * boxOf(element).width * boxOf(element).height || isCovered(element)) {
    for (const pane of outwards(element)) {
      const { scrollLeft: left, scrollTop: top } = pane;
      undos.push(() => pane.scrollTo({ left, top, behavior: 'instant' }));
    }
    const block = boxOf(element).height < innerHeight ? 'center' : 'start';
    element.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
  }
  const box = intersection(boxOf(element), screenBox());
  for (const layer of layersOver(element, box)) {
    const style = override(layer, { opacity: 0 });
    undos.push(() => style.cancel());
  }
  return hasSize(box) ? { x: box.x, y: box.y, width: box.width, height: box.height } : undefined;
}

export function endPicture(): void {
  for (const undo of undos.splice(0)) undo();
}

/** White beside the red keeps it plain on any background. */
export function drawOutline({ x, y, width, height }: Area): void {
  const [left, top] = [Math.max(x - 5, 2), Math.max(y - 5, 2)];
  const [right, bottom] = [Math.min(x + width + 5, innerWidth - 2), Math.min(y + height + 5, innerHeight - 2)];
  const pen = newLayer();
  for (const [strokeStyle, lineWidth] of [
    ['#fff', 7],
    [RED, 3],
  ] as const)
    Object.assign(pen, { strokeStyle, lineWidth }).strokeRect(left, top, right - left, bottom - top);
}

/** Numbers the stops on the screen, and joins those that follow each other. */
export function drawTabOrder(stops: Handle[], failing: number, outlined: Area): void {
  const { x, y, width, height } = outlined;
  const isOnOutline = (left: number, top: number) =>
    left > x - 17 && left < x + width + 17 && top > y - 17 && top < y + height + 17;
  const points = stops.map((stop, index) => {
    const element = elementOf(stop);
    const box = element && boxOf(element);
    const isShown = box && element.checkVisibility() && hasSize(intersection(box, screenBox()));
    const within = (at: number, most: number) => Math.min(Math.max(at, 14), most - 14);
    if (!box || !(isShown || index === failing)) return undefined;
    // A neighbour's number on the outline would pass for the element's own.
    const corners = [box.left - 4, box.right + 4].flatMap((left) =>
      [box.top - 4, box.bottom + 4].map((top) => [within(left, innerWidth), within(top, innerHeight)] as const),
    );
    const [x = 0, y = 0] = corners.find((corner) => index === failing || !isOnOutline(...corner)) ?? corners[0] ?? [];
    return { x, y, index, isSeen: !concealmentOf(element) };
  });
  const pen = newLayer();
  points.forEach(
    (point, at) => point && (points[at - 1] ? pen.lineTo(point.x, point.y) : pen.moveTo(point.x, point.y)),
  );
  for (const [strokeStyle, lineWidth] of [
    ['#fffc', 4],
    [BLUE, 1.5],
  ] as const)
    Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  Object.assign(pen, {
    font: 'bold 13px sans-serif',
    textAlign: 'center',
    textBaseline: 'middle',
  });
  for (const { x, y, index, isSeen } of [...points, points[failing]].flatMap((point) => point ?? [])) {
    const [paper, ink] = index === failing ? [RED, '#fff'] : isSeen ? [BLUE, '#fff'] : ['#fff', BLUE];
    pen.beginPath();
    pen.arc(x, y, index === failing ? 15 : 12, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: paper, strokeStyle: ink }).fill();
    pen.stroke();
    Object.assign(pen, { fillStyle: ink }).fillText(String(index + 1), x, y + 1);
  }
}

/** The fixed and sticky boxes that lie over its middle. */
function layersOver(element: Element, { left, top, width, height }: DOMRect): Element[] {
  const stack = document.elementsFromPoint(left + width / 2, top + height / 2);
  const above = stack.slice(
    0,
    Math.max(
      stack.findIndex((hit) => contains(hit, element)),
      0,
    ),
  );
  const isLayer = (outer: Element) => /fixed|sticky/.test(getComputedStyle(outer).position);
  const layers = above.flatMap((hit) => outwards(hit).find(isLayer) ?? []);
  return [...new Set(layers)].filter((layer) => !contains(layer, element) && !contains(element, layer));
}

/** A popover lies over every dialog of the page, and the page's styles do not reach into its shadow root. */
function newLayer(): CanvasRenderingContext2D {
  const [host, canvas] = [document.createElement('cora-marks'), document.createElement('canvas')];
  Object.assign(canvas, { width: innerWidth, height: innerHeight, popover: 'manual' });
  canvas.style.cssText = 'margin: 0; padding: 0; border: 0; background: none; overflow: visible; pointer-events: none';
  host.attachShadow({ mode: 'open' }).append(canvas);
  document.documentElement.append(host);
  canvas.showPopover();
  undos.push(() => host.remove());
  return canvas.getContext('2d') as CanvasRenderingContext2D;
}
