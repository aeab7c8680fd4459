import type { Content } from '#wasm/tools';

import { allElements, cut, DEV_TOOLS, oneLine } from './tree.js';

const ROOTS = ['#root', '#app', '#__next', '#__nuxt', '#___gatsby', '#svelte', 'app-root', '[data-v-app]'];
const OBJECTS = 'img,svg,canvas,video,audio,iframe,frame,object,embed,input,select,textarea,button,a[href],[role]';
const SPINNERS = '[role=progressbar],[role=status],[role=alert],[aria-busy=true],[class*=spin i]';

export function content(ignore: string[]): Content {
  const elements = allElements();
  const shown = (selector: string) => elements.filter((each) => each.matches(selector) && each.checkVisibility());
  const text = textOf(elements);
  const [main] = shown('main,[role=main]');
  const mainText = main instanceof HTMLElement ? main.innerText.trim() : '';
  return {
    mediaType: document.contentType,
    title: oneLine(document.title, 200),
    headings: topHeadings(shown('h1,h2,h3'), main),
    mainText: cut(mainText || text, 1000),
    textLength: text.length,
    objects: shown(OBJECTS).filter((element) => !element.closest(SPINNERS)).length,
    hasMarkup: elements.length > 3 || document.doctype !== null || document.documentElement.hasAttributes(),
    hasScripts: [...document.scripts].some((script) => !script.type.includes('json')),
    hasPasswordField: shown('input[type=password]').length > 0,
    emptyRoot: emptyRoot(ignore) ?? (main && isEmpty(main) ? 'main' : undefined),
    overlay: overlay(),
  };
}

/** All that a screenshot could show as text. */
export function shownText(): string {
  const elements = allElements();
  const fields = elements.filter((element) => element.matches('input:not([type=password]),textarea'));
  return [textOf(elements), ...fields.map((field) => (field as HTMLInputElement).value)].join('\n');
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
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${DEV_TOOLS} { display: none !important }`);
  document.adoptedStyleSheets.push(sheet);
}

function textOf(elements: Element[]): string {
  const inShadows = elements.flatMap((element) => [...(element.shadowRoot?.childNodes ?? [])]);
  const texts = [document.body ?? document.documentElement, ...inShadows].map((node) => {
    if (node instanceof HTMLElement)
      return node.checkVisibility() || node.style.display === 'contents' ? node.innerText : '';
    return node instanceof Comment ? '' : node.textContent;
  });
  return texts.join('\n').trim();
}

function topHeadings(headings: Element[], main: Element | undefined): string[] {
  const outside = (parts: string) => headings.filter((heading) => !heading.closest(parts));
  const inMain = headings.filter((heading) => main?.contains(heading));
  // A header's heading is often the site's name, so it counts only where there is no other.
  const groups = [inMain, outside('header,nav,aside,footer'), outside('nav,aside,footer')];
  const own = groups.find((group) => group.length > 0) ?? [];
  const [level] = own.map((heading) => heading.localName).sort();
  return own
    .filter((heading) => heading.localName === level)
    .slice(0, 5)
    .map((heading) => oneLine(heading.textContent, 200));
}

function emptyRoot(ignore: string[]): string | undefined {
  const roots = ROOTS.flatMap((selector) => {
    const root = document.querySelector(selector);
    if (!root || ignore.some((ignored) => root.closest(ignored))) return [];
    return { selector, empty: isEmpty(root) };
  });
  return roots.every(({ empty }) => empty) ? roots[0]?.selector : undefined;
}

function isEmpty(element: Element): boolean {
  return !element.firstElementChild && !element.shadowRoot && !element.textContent.trim();
}

function overlay(): string | undefined {
  const vite = document.querySelector('vite-error-overlay');
  if (vite) {
    const parts = vite.shadowRoot?.querySelectorAll('.message-body, .file, #message-content') ?? [];
    return oneLine([...parts].map((part) => part.textContent).join(' ') || vite.textContent, 1000);
  }
  for (const { shadowRoot } of document.querySelectorAll('nextjs-portal')) {
    const dialog = shadowRoot?.querySelector('[data-nextjs-dialog]');
    if (!dialog) continue;
    const parts = [
      dialog.querySelector('#nextjs__container_errors_desc') ?? dialog,
      dialog.querySelector('.code-frame-link'),
    ];
    return oneLine(parts.map((part) => part?.textContent).join(' '), 1000);
  }
  const webpack = document.querySelector<HTMLIFrameElement>('iframe#webpack-dev-server-client-overlay');
  return webpack ? oneLine(webpack.contentDocument?.body.textContent, 1000) : undefined;
}
