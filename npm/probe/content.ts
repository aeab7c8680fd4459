import type { Content, PasswordForm } from '#wasm/tools';

import { unhydrated } from './hydration.js';
import { openModals } from './modal.js';
import { overlay } from './overlay.js';
import { isStory, storyError } from './story.js';
import { allElements, contains, cut, DEV_TOOLS, oneLine } from './tree.js';

const ROOTS = ['#root', '#app', '#__next', '#__nuxt', '#___gatsby', '#svelte', 'app-root', '[data-v-app]'];
const OBJECTS = 'img,svg,canvas,video,audio,iframe,frame,object,embed,input,select,textarea,button,a[href],[role]';
const SPINNERS = '[role=progressbar],[role=status],[role=alert],[aria-busy=true],[class*=spin i]';

const LOADING = '[role=progressbar]:not([aria-valuenow]),[aria-busy=true],[class*=spin i],[class*=skeleton i]';
const FIELDS = 'select,textarea,input:not([type=password],[type=checkbox],[type=radio],[type=submit],[type=button])';

export function content(ignore: string[]): Content {
  const elements = allElements();
  const isSeen = (element: Element) => element.checkVisibility({ visibilityProperty: true });
  const shown = (selector: string) => elements.filter((each) => each.matches(selector) && isSeen(each));
  // A page may stay transparent until a script, which never ran, has prepared it.
  const isVeiled =
    document.body?.checkVisibility({ opacityProperty: true }) === false && document.body.checkVisibility();
  const text = isVeiled ? '' : textOf(elements);
  const [main] = shown('main,[role=main]');
  const inMain = (element: Element) => (main ? contains(main, element) : !element.closest('header,nav,aside,footer'));
  const mainText = main instanceof HTMLElement ? main.innerText.trim() : '';
  const objects = isVeiled ? [] : shown(OBJECTS).filter((element) => !element.closest(SPINNERS));
  const isBare = main !== undefined && !mainText && !objects.some((each) => each !== main && inMain(each));
  return {
    mediaType: document.contentType,
    title: oneLine(document.title, 200),
    ...topHeadings(shown('h1,h2,h3'), main),
    mainText: cut(mainText || text, 1000),
    menu: mainText ? [] : menuOf(shown(':is(header,nav,aside,footer) a')),
    pictures: shown('img').filter(inMain).slice(0, 3).map(wordsOfPicture),
    textLength: text.length,
    objects: objects.length,
    fields: shown(FIELDS).length,
    onlyShell: !elements.some((each) => isOwnContent(each, objects)),
    hasMarkup: elements.length > 3 || document.doctype !== null || document.documentElement.hasAttributes(),
    hasScripts: [...document.scripts].some((script) => !script.type.includes('json')),
    passwordForm: passwordForm(shown),
    emptyRoot: emptyRoot(ignore) ?? (main && isEmpty(main) ? 'main' : undefined),
    onlySpinner: isBare && shown(LOADING).some(inMain) && !elements.some((each) => each.shadowRoot && inMain(each)),
    inertRoot: inertRoot(),
    unhydrated: unhydrated(),
    overlay: overlay(),
    isStory: isStory(),
    storyError: storyError(),
    neededScripts: [...document.scripts].flatMap(({ src, async }) => (src && !async ? src.replace(/[?#].*/, '') : [])),
  };
}

/** All that a screenshot could show as text. */
export function shownText(): string {
  const elements = allElements();
  const fields = elements.filter((element) => element.matches('input:not([type=password]),textarea'));
  return [textOf(elements), ...fields.map((field) => (field as HTMLInputElement).value)].join('\n');
}

export function passwords(): string[] {
  return allElements().flatMap(
    (each) => (each.matches('input[type=password]') && (each as HTMLInputElement).value) || [],
  );
}

/** axe enters no `object`. */
export function embeddedPages(ignore: string[]): string[] {
  const objects = [...document.querySelectorAll('object')].filter((object) => object.checkVisibility());
  const pages = objects.filter(({ contentDocument }) => contentDocument?.contentType.includes('html'));
  return pages.flatMap((object) => (ignore.some((part) => object.closest(part)) ? [] : new URL(object.data).pathname));
}

export function isSelector(selector: string): boolean {
  try {
    document.querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

/** A toolbar that stayed visible would cover the page's own controls. */
export function hideDevTools(): void {
  if (!document.adoptedStyleSheets.includes(hiding)) document.adoptedStyleSheets.push(hiding);
}

const hiding = new CSSStyleSheet();
hiding.replaceSync(`${DEV_TOOLS} { display: none !important }`);

function textOf(elements: Element[]): string {
  const inShadows = elements.flatMap((element) => [...(element.shadowRoot?.childNodes ?? [])]);
  const texts = [document.body ?? document.documentElement, ...inShadows].map((node) => {
    if (node instanceof HTMLElement)
      return node.checkVisibility() || node.style.display === 'contents' ? node.innerText : '';
    return node instanceof Comment ? '' : node.textContent;
  });
  return texts.join('\n').trim();
}

function topHeadings(headings: Element[], main: Element | undefined): Pick<Content, 'headings' | 'hasEarlierHeading'> {
  const outside = (parts: string) => headings.filter((heading) => !heading.closest(parts));
  const inMain = headings.filter((heading) => main?.contains(heading));
  // A header's heading is often the site's name, so it counts only where there is no other.
  const groups = [inMain, outside('header,nav,aside,footer'), outside('nav,aside,footer')];
  const own = groups.find((group) => group.length > 0) ?? [];
  const [level] = own.map((heading) => heading.localName).sort();
  const top = own.filter((heading) => heading.localName === level).slice(0, 5);
  return {
    headings: top.map((heading) => oneLine(heading.textContent, 200)),
    hasEarlierHeading: top.length > 0 && outside('nav,aside,footer').indexOf(top[0] as Element) > 0,
  };
}

function isOwnContent(element: Element, objects: Element[]): boolean {
  if (element.closest('head,header,nav,aside,footer') || !element.checkVisibility()) return false;
  const isText = (node: Node) => node.nodeType === Node.TEXT_NODE && node.textContent?.trim();
  return [...element.childNodes].some(isText) || (element.matches(OBJECTS) && objects.includes(element));
}

function menuOf(links: Element[]): string[] {
  const lines = links.slice(0, 200).flatMap((link) => (link instanceof HTMLElement ? link.innerText.split('\n') : []));
  return lines.map((line) => oneLine(line, 200));
}

function wordsOfPicture(image: Element): string {
  const file = image
    .getAttribute('src')
    ?.replace(/^data:.*|[?#].*/s, '')
    .split('/')
    .at(-1);
  return oneLine(`${image.getAttribute('alt') ?? ''} ${file ?? ''}`, 200);
}

function passwordForm(shown: (selector: string) => Element[]): PasswordForm | undefined {
  const passwords = shown('input[type=password]');
  if (!passwords[0]) return undefined;
  const form = passwords[0].closest('form');
  const buttons = shown('button,input[type=submit]').filter((button) => !form || contains(form, button));
  const submits = buttons.filter((button) => !form || !button.matches('[type=button],[type=reset]'));
  return {
    passwords: passwords.map((field) => field.getAttribute('autocomplete') ?? ''),
    fields: shown(FIELDS).filter((field) => !form || contains(form, field)).length,
    hasUsername: shown('input[autocomplete~=username]').length > 0,
    submitText: oneLine(submits.map((button) => button.getAttribute('value') ?? button.textContent).join(' '), 200),
    action: oneLine(form?.getAttribute('action')?.split('?')[0], 200),
  };
}

function inertRoot(): string | undefined {
  const root = ['body', ...ROOTS, 'main'].find((selector) => document.querySelector(selector)?.hasAttribute('inert'));
  return root && openModals().length === 0 ? root : undefined;
}

function emptyRoot(ignore: string[]): string | undefined {
  const roots = [...ROOTS, ...loneContainer()].flatMap((selector) => {
    const root = document.querySelector(selector);
    if (!root || ignore.some((ignored) => root.closest(ignored))) return [];
    return { selector, empty: isEmpty(root) };
  });
  return roots.every(({ empty }) => empty) ? roots[0]?.selector : undefined;
}

/** A mount point of any name is told by being all that the body holds. */
function loneContainer(): string[] {
  const [only, ...others] = [...(document.body?.children ?? [])].filter((child) => child.checkVisibility());
  if (!only || others.length > 0 || only.getBoundingClientRect().height > 0) return [];
  if (only.matches('div[id]')) return [`#${window.CSS.escape(only.id)}`];
  return only.matches(':not(:defined)') ? [window.CSS.escape(only.localName)] : [];
}

function isEmpty(element: Element): boolean {
  return !element.firstElementChild && !element.shadowRoot && !element.textContent.trim();
}
