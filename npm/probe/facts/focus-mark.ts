// The page's side of comparing pictures of a stop with and without the focus.
import type { Area, Colour, FocusMark, Handle } from '#wasm/tools';

import { focusedElement, giveFocus, untilAnswered } from '../focus.js';
import { areaOf, boxOf, hasSize, intersection, isCovered, screenBox, union } from '../geometry.js';
import { elementOf } from '../handles.js';
import { startTimer } from '../timers.js';

/** Gives the part of the screen to picture, or nothing where the element does not keep the focus. */
export async function focusForPicture(handle: Handle, margin: number, delay: number): Promise<Area | undefined> {
  const element = elementOf(handle);
  giveFocus(element);
  // The walk may have left the stop under a sticky header, and focusing it then scrolls nothing.
  if (element && isCovered(element)) element.scrollIntoView({ block: 'center', behavior: 'instant' });
  await after(delay);
  if (!element || focusedElement() !== element) return undefined;
  const labels = [...((element as HTMLInputElement).labels ?? [])];
  const { x, y, width, height } = union([element, ...labels].map(boxOf)) as DOMRect;
  const around = intersection(
    new DOMRect(x - margin, y - margin, width + 2 * margin, height + 2 * margin),
    screenBox(),
  );
  return areaOf(hasSize(around) ? around : screenBox());
}

/** Whether the focus has left. */
export async function blurForPicture(delay: number): Promise<boolean> {
  const element = focusedElement() as HTMLElement | undefined;
  element?.blur();
  await after(delay);
  return focusedElement() !== element;
}

/** Takes PNGs in base64. A pixel counts by the least that it differs in the focused ones, which leaves out a clock. */
export async function strongestChange(unfocusedPng: string, focusedPngs: string[]): Promise<FocusMark> {
  const [plain = [], ...marked] = await Promise.all([unfocusedPng, ...focusedPngs].map(pixelsOf));
  const colourAt = (pixels: ArrayLike<number>, at: number) => [pixels[at], pixels[at + 1], pixels[at + 2]] as Colour;
  const channel = (pixels: ArrayLike<number>, at: number) => Math.abs((pixels[at] ?? 0) - (plain[at] ?? 0));
  let best = { change: -1, at: 0, pixels: plain };
  for (let at = 0; at < plain.length; at += 4) {
    let least = Infinity;
    let weakest = plain;
    for (const pixels of marked) {
      const change = Math.max(channel(pixels, at), channel(pixels, at + 1), channel(pixels, at + 2));
      if (change < least) [least, weakest] = [change, pixels];
    }
    if (least > best.change) best = { change: least, at, pixels: weakest };
  }
  return { kind: 'pixel', unfocused: colourAt(plain, best.at), focused: colourAt(best.pixels, best.at) };
}

async function pixelsOf(png: string): Promise<ArrayLike<number>> {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
  const canvas = new OffscreenCanvas(picture.width, picture.height).getContext('2d', { willReadFrequently: true });
  canvas?.drawImage(picture, 0, 0);
  return canvas?.getImageData(0, 0, picture.width, picture.height).data ?? [];
}

async function after(delay: number): Promise<void> {
  if (delay > 0) await new Promise((resolve) => startTimer(resolve, delay));
  await untilAnswered();
}
