// Colours as they show, worked out from styles.
import type { Colour } from '#wasm/tools';

import type { Undo } from './builtins.js';
import { override } from './override.js';
import { memoize, renderedParentOf } from './tree.js';

/** Red, green, blue and alpha, each of 255. */
type Paint = [number, number, number, number];

const WHITE: Colour = [255, 255, 255];
/** What the browser paints behind a page with a dark `color-scheme`. */
const DARK: Colour = [18, 18, 18];

const paints = new Map<string, Paint>();
let pixel: OffscreenCanvasRenderingContext2D | null | undefined;

/** A canvas knows every colour space that a style can name. */
function paintOf(css: string): Paint {
  pixel ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (pixel && !paints.has(css)) {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = css;
    pixel.fillRect(0, 0, 1, 1);
    paints.set(css, [...pixel.getImageData(0, 0, 1, 1).data] as Paint);
  }
  return paints.get(css) as Paint;
}

export function opacityOf(css: string): number {
  return paintOf(css)[3] / 255;
}

export function isClear(css: string): boolean {
  return opacityOf(css) === 0;
}

export function over(css: string, behind: Colour = WHITE): Colour {
  const paint = paintOf(css);
  const share = paint[3] / 255;
  return behind.map((channel, at) => Math.round((paint[at] ?? 0) * share + channel * (1 - share))) as Colour;
}

/** Gives the colour of an element's background with those behind it, and nothing where a picture is among them. */
export function backgrounds(): (element: Element | undefined) => Colour | undefined {
  const of = (element: Element | undefined) => (element ? remembered(element) : canvasColour());
  const remembered: (element: Element) => Colour | undefined = memoize((element) => {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    if (backgroundImage !== 'none' || [...element.children].some((child) => isBackdropOf(element, child))) return;
    const behind = paintOf(backgroundColor)[3] === 255 ? WHITE : of(renderedParentOf(element));
    return behind && over(backgroundColor, behind);
  });
  return of;
}

/** axe takes the canvas for white. Until it is undone, the root has the colour that shows there. */
export function paintCanvas(): Undo {
  const roots = [document.documentElement, document.body ?? document.documentElement];
  const isBare = roots.every((root) => isClear(getComputedStyle(root).backgroundColor));
  if (!isBare || window !== window.top || canvasColour() === WHITE) return () => {};
  const style = override(document.documentElement, { backgroundColor: `rgb(${canvasColour().join()})` });
  return () => style.cancel();
}

function canvasColour(): Colour {
  const declared = document.querySelector('meta[name=color-scheme]')?.getAttribute('content');
  const schemes = getComputedStyle(document.documentElement).colorScheme.replace('normal', declared ?? '');
  const isDark = !schemes.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches;
  return schemes.includes('dark') && isDark ? DARK : WHITE;
}

/** A picture or a tint that is laid over the whole of its parent, as behind a banner's text. */
function isBackdropOf(parent: Element, child: Element): boolean {
  const { position, backgroundColor, backgroundImage } = getComputedStyle(child);
  if (position !== 'absolute') return false;
  const [box, outer] = [child.getBoundingClientRect(), parent.getBoundingClientRect()];
  if (box.width < outer.width || box.height < outer.height) return false;
  const pictures = 'img,video,canvas,picture';
  const isPicture = child.matches(pictures) || child.querySelector(pictures) !== null;
  return isPicture || backgroundImage !== 'none' || !isClear(backgroundColor);
}

/** The colours of the borders, the outline and the shadows that a style draws. */
export function edgesOf(style: CSSStyleDeclaration): string[] {
  const lines = ['border-top', 'border-right', 'border-bottom', 'border-left', 'outline'].flatMap((line) => {
    const read = (part: string) => style.getPropertyValue(`${line}-${part}`);
    return read('style') !== 'none' && parseFloat(read('width')) > 0 ? read('color') : [];
  });
  const shadows = [...style.boxShadow.matchAll(/(\w+\([^)]*\))([^,]*)/g)];
  const drawn = shadows.flatMap(([, colour = '', lengths = '']) => (/[1-9]/.test(lengths) ? colour : []));
  return [...lines, ...drawn].filter((colour) => !isClear(colour));
}
