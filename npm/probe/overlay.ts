// The screens with which dev servers and frameworks report an error.
import { oneLine } from './tree.js';

const IN_SHADOW =
  'vite-error-overlay, rsbuild-error-overlay, parcel-error-overlay, nuxt-error-overlay, gatsby-fast-refresh';
const IN_FRAME = [
  'iframe#webpack-dev-server-client-overlay',
  'iframe#rspack-dev-server-client-overlay',
  'iframe#react-refresh-overlay',
].join();
/** Blazor's and Storybook's are in every page, and hidden until they are needed. */
const IN_PAGE = '#blazor-error-ui, .sb-errordisplay, .sb-nopreview';

export function overlay(): string | undefined {
  const text = inShadow() ?? ofNext() ?? inFrame() ?? inPage();
  return text === undefined ? undefined : oneLine(text, 1000);
}

function inShadow(): string | undefined {
  for (const host of document.querySelectorAll(IN_SHADOW)) {
    const parts = [...(host.shadowRoot?.querySelectorAll('.message-body, .file, #message-content') ?? [])];
    const shown = [...(host.shadowRoot?.children ?? [])].filter((child) => child.checkVisibility());
    if (!host.matches('vite-error-overlay') && shown.length === 0) continue;
    const texts = parts.length > 0 ? parts.map((part) => part.textContent) : shown.map(textOf);
    return texts.join(' ') || host.textContent;
  }
  return undefined;
}

function ofNext(): string | undefined {
  for (const { shadowRoot } of document.querySelectorAll('nextjs-portal')) {
    const dialog = shadowRoot?.querySelector('[data-nextjs-dialog]');
    if (!dialog) continue;
    const message = dialog.querySelector('#nextjs__container_errors_desc') ?? dialog;
    return [message, dialog.querySelector('.code-frame-link')].map((part) => part?.textContent).join(' ');
  }
  return undefined;
}

function inFrame(): string | undefined {
  const frame = document.querySelector<HTMLIFrameElement>(IN_FRAME);
  return frame ? (frame.contentDocument?.body.textContent ?? '') : undefined;
}

function inPage(): string | undefined {
  const shown = [...document.querySelectorAll(IN_PAGE)].find((element) => element.checkVisibility());
  return shown && textOf(shown);
}

function textOf(element: Element): string {
  return element instanceof HTMLElement ? element.innerText : '';
}
