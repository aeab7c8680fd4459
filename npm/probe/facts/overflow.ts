// Which text and controls reach past the edge of the screen or of a box around them, as the page is laid out now.
import type { Edge, Overflow } from '#wasm/tools';

import { finishAnimations } from '../activity.js';
import { isRendered } from '../focus.js';
import { clippersOf, hasSize, intersection, isCutAway, outwards } from '../geometry.js';
import { handleOf } from '../handles.js';
import { isSkipped } from '../scope.js';
import { allElements, allRoots, isWithin, memoize } from '../tree.js';

const BOXED_CONTROLS = 'button,input:not([type=hidden]),select,textarea';
const NOT_FLOWING = '[aria-hidden=true],[inert],svg,math,select *,textarea *,marquee,[aria-roledescription]';
/** WCAG spares what needs two dimensions for its meaning. */
const TWO_DIMENSIONAL = `table,pre,code,figure,[role=table],[role=grid],[role=treegrid],[role=toolbar],[role=application],
  [role=img]`;
/** The spacing that WCAG 1.4.12 lets a reader set. */
const SPACING = `* { line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important }
  p { margin-bottom: 2em !important }`;

/** The page scrolls down as far as it has to. */
const FAR = 1e8;

interface Item {
  element: Element;
  /** One for each line. */
  boxes: DOMRect[];
}

export function overflows(ignore: string[]): Overflow[] {
  finishAnimations();
  scrollTo(0, 0);
  const found = new Map<string, Overflow>();
  for (const item of itemsOf(ignore)) {
    for (const overflow of overflowsOf(item)) {
      const key = `${overflow.element} ${overflow.by} ${overflow.isTwoDimensional} ${overflow.isTruncated}`;
      const { across = 0, down = 0, lineExcess = 0, isWhollyOut = true } = found.get(key) ?? {};
      found.set(key, {
        ...overflow,
        isWhollyOut: isWhollyOut && overflow.isWhollyOut,
        across: Math.max(across, overflow.across),
        down: Math.max(down, overflow.down),
        lineExcess: Math.max(lineExcess, overflow.lineExcess),
      });
    }
  }
  return [...found.values()];
}

export function overflowsWithSpacing(ignore: string[]): Overflow[] {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(SPACING);
  const roots = allRoots();
  for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  try {
    return overflows(ignore);
  } finally {
    for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  }
}

function* itemsOf(ignore: string[]): Generator<Item> {
  const range = document.createRange();
  const linesOf = (text: Node) => (range.selectNodeContents(text), [...range.getClientRects()]);
  for (const element of allElements()) {
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim());
    if ((texts.length === 0 && !element.matches(BOXED_CONTROLS)) || !isRendered(element)) continue;
    if (
      !element.checkVisibility({ opacityProperty: true }) ||
      isWithin(element, NOT_FLOWING) ||
      isSkipped(element, ignore)
    )
      continue;
    const boxes = (
      texts.length > 0 && !element.matches('textarea') ? texts.flatMap(linesOf) : [element.getBoundingClientRect()]
    ).filter(hasSize);
    if (boxes.length > 0) yield { element, boxes };
  }
}

/** Each direction ends at the first box that scrolls or cuts the item in it. */
function overflowsOf(item: Item): Overflow[] {
  const { element, boxes } = item;
  const around = outwards(element);
  const ownClip = getComputedStyle(element).overflow !== 'visible' && !element.matches(`html,body,${BOXED_CONTROLS}`);
  const clippers = [
    ...(ownClip && getComputedStyle(element).display !== 'inline' ? [element] : []),
    ...clippersOf(element),
  ];
  if (clippers.some((clipper) => !hasSize(clipper.getBoundingClientRect())) || around.some(isCutAway)) return [];

  const found: Overflow[] = [];
  let [isOpenAcross, isOpenDown] = [true, true];
  for (const clipper of clippers) {
    const [style, area] = [getComputedStyle(clipper), clipper.getBoundingClientRect()];
    const inside = around.slice(0, around.indexOf(clipper));
    if (inside.some((each) => isSetAside(each, area) || slidesIn(each, area))) return found;
    const across = isOpenAcross && style.overflowX !== 'visible' ? overhang(boxes, area) : 0;
    const cutsDown = isOpenDown && /hidden|clip/.test(style.overflowY);
    const down = cutsDown
      ? Math.max(...boxes.map((box) => Math.max(box.bottom - area.bottom, area.top - box.top) / box.height))
      : 0;
    const scrolls = /auto|scroll/.test(style.overflowX);
    if (across > 0) found.push({ ...describe(item, inside, area, scrolls ? 'scroller' : 'clip', clipper), across });
    if (down > 0)
      found.push({
        ...describe(item, [], area, 'clip', clipper),
        down: Math.round(100 * down) / 100,
        isTruncated: style.webkitLineClamp !== 'none' || wholeLines(clipper, style) === 1,
        ...(wholeLines(clipper, style) > 1 && { isPreview: true }),
      });
    isOpenAcross &&= across <= 0 && !(scrolls && clipper.scrollWidth > clipper.clientWidth);
    isOpenDown &&= down <= 0 && !/auto|scroll/.test(style.overflowY);
  }
  const screen = new DOMRect(0, -FAR, document.documentElement.clientWidth, 2 * FAR);
  const inside = around.filter((each) => !each.matches('html,body'));
  const across = isOpenAcross ? overhang(boxes, screen) : 0;
  if (across <= 0 || inside.some((each) => isSetAside(each, screen))) return found;
  const isFixed = inside.some((each) => getComputedStyle(each).position === 'fixed');
  return [...found, { ...describe(item, inside, screen, isFixed || !pageScrolls() ? 'clip' : 'page'), across }];
}

function describe({ element, boxes }: Item, inside: Element[], area: DOMRect, edge: Edge, clipper?: Element): Overflow {
  const style = clipper && getComputedStyle(clipper);
  // Only a box's own line of text gets an ellipsis, not a block inside it.
  const isInline = (each: Element) => /^(inline|contents)$/.test(getComputedStyle(each).display);
  const isPageSized = clipper !== undefined && area.height > 0.6 * innerHeight;
  return {
    element: handleOf(culprit(inside, area) ?? clipper ?? element),
    edge,
    by: clipper && handleOf(clipper),
    across: 0,
    down: 0,
    lineExcess:
      getComputedStyle(element).textWrapMode === 'wrap' && !element.matches(BOXED_CONTROLS)
        ? Math.round(Math.max(...boxes.map(({ width }) => width)) - area.width)
        : 0,
    isTwoDimensional: isWithin(element, TWO_DIMENSIONAL),
    isTruncated: style !== undefined && style.textOverflow !== 'clip' && inside.every(isInline),
    isWhollyOut: boxes.every((box) => !hasSize(intersection(box, area))),
    isPageSized,
    isPreview: clipper !== undefined && !isPageSized && hasToggle(clipper),
  };
}

/** The outermost element that sticks out. Where it would fit by itself, its parent has lined it up too far. */
function culprit(inside: Element[], area: DOMRect): Element | undefined {
  const index = inside.findLastIndex((each) => overhang([each.getBoundingClientRect()], area) > 0);
  if (index < 0) return inside[0];
  const isTooWide = (inside[index] as Element).getBoundingClientRect().width > area.width - 1;
  return isTooWide || inside[index]?.matches('table') ? inside[index] : inside[index + 1];
}

function overhang(boxes: DOMRect[], area: DOMRect): number {
  return Math.round(Math.max(...boxes.map((box) => Math.max(box.right - area.right, area.left - box.left))));
}

/** A closed drawer or text for screen readers: it is out there on purpose. */
function isSetAside(element: Element, area: DOMRect): boolean {
  const { transform, translate, position, textIndent, marginLeft } = getComputedStyle(element);
  const box = element.getBoundingClientRect();
  const isPlaced =
    /absolute|fixed/.test(position) ||
    `${transform} ${translate}` !== 'none none' ||
    parseFloat(marginLeft) < 0 ||
    (position === 'relative' && box.right <= area.left);
  return parseFloat(textIndent) < -99 || (isPlaced && !hasSize(intersection(box, area)));
}

/** A slide, or the track of several, that a script moves through the box around it. */
function slidesIn(element: Element, area: DOMRect): boolean {
  const { transform, translate, display, textWrapMode } = getComputedStyle(element);
  if (`${transform} ${translate}` === 'none none') return false;
  const { m41: across, m42: down } = new DOMMatrix(transform);
  const isRow = element.children.length > 1 && (/flex|grid/.test(display) || textWrapMode === 'nowrap');
  return across !== 0 || down !== 0 || /[1-9]/.test(translate) || (isRow && element.scrollWidth > area.width);
}

/** How many lines it has room for, where its height is made for just that many. Else 0. */
function wholeLines({ clientHeight }: Element, { lineHeight, fontSize }: CSSStyleDeclaration): number {
  const lines = Math.round(clientHeight / parseFloat(lineHeight));
  return Math.abs(lines * parseFloat(lineHeight) - clientHeight) < 1 && clientHeight >= parseFloat(fontSize)
    ? lines
    : 0;
}

/** Something in it or next to it may show the rest. */
const hasToggle = memoize((clipper: Element): boolean => {
  const near = [clipper.previousElementSibling, clipper.nextElementSibling].flatMap((each) => each ?? []);
  const toggle = 'button,[role=button],[aria-expanded],label[for]';
  const hasOne = (each: Element) =>
    each.matches(toggle) || each.querySelector(toggle)?.textContent.trim() === each.textContent.trim();
  return (
    getComputedStyle(clipper).maskImage !== 'none' ||
    near.some(hasOne) ||
    clipper.querySelector('[aria-expanded]') !== null
  );
});

function pageScrolls(): boolean {
  const [root, body] = [document.documentElement, document.body].map((each) => getComputedStyle(each).overflowX);
  const { scrollWidth, clientWidth } = document.scrollingElement ?? document.documentElement;
  return !/hidden|clip/.test(`${root} ${body}`) && scrollWidth > clientWidth;
}
