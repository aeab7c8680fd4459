import { FlattenMap, type TraceMap } from '@jridgewell/trace-mapping';
import type { BrowserContext } from 'playwright-core';

/** A page whose scripts' maps can be fetched. */
export interface MapSource {
  context: BrowserContext;
  origin: string;
  /** What the server has said of the scripts that the page loaded. */
  traffic?: { versionOf(url: string): Promise<string | undefined> };
}

export interface Mapped {
  map: TraceMap;
  /** The source's absolute path, where the compiler left it in the code. */
  fileName?: string;
}

/** Parsed maps outlive a capture for as long as the server says that their script has not changed. */
const kept = new WeakMap<MapSource, Map<string, { etag: string; mapped: Mapped | undefined }>>();
const MOST_KEPT = 500;

/** The source map of one of the app's scripts or style sheets. Nothing is fetched from another origin. */
export async function sourceMapOf(url: string, tab: MapSource): Promise<Mapped | undefined> {
  try {
    return url.startsWith(`${tab.origin}/`) ? await fromComment(url, tab) : await fromNext(url, tab);
  } catch {
    // Without a map the source is unknown, and the page is still scanned.
    return undefined;
  }
}

async function fromComment(url: string, tab: MapSource): Promise<Mapped | undefined> {
  const cache = kept.get(tab) ?? new Map<string, { etag: string; mapped: Mapped | undefined }>();
  kept.set(tab, cache);
  const known = cache.get(url);
  if (known && known.etag === (await tab.traffic?.versionOf(url))) return known.mapped;
  const { status, etag, text } = await download(url, tab, known?.etag);
  if (status === 304) return known?.mapped;

  const comment = text.slice(text.lastIndexOf('# sourceMappingURL='));
  const reference = /^# sourceMappingURL=([^\s*]+)/.exec(comment)?.[1];
  let mapped: Mapped | undefined;
  if (reference) {
    const inline = reference.startsWith('data:');
    const address = inline ? url : new URL(reference, url).href;
    const json = inline ? await (await fetch(reference)).text() : (await download(address, tab)).text;
    const fileName = /\b(?:_jsxFileName =|fileName:) ("[^"]+")/.exec(text)?.[1];
    mapped = { map: new FlattenMap(json, address), fileName: fileName && (JSON.parse(fileName) as string) };
  }
  if (cache.size >= MOST_KEPT) cache.clear();
  if (etag) cache.set(url, { etag, mapped });
  return mapped;
}

/** Next.js has the maps of server components, and of the modules that webpack evaluates. */
async function fromNext(url: string, tab: MapSource): Promise<Mapped | undefined> {
  if (!/^(about:\/\/React|rsc:\/\/React|webpack-internal:)/.test(url)) return undefined;
  const filename = url.replace(/^\w+:\/\/React\/[^/]+\//, '').replace(/\?\d+$/, '');
  const { text } = await download(
    `${tab.origin}/__nextjs_source-map?filename=${encodeURIComponent(decodeURI(filename))}`,
    tab,
  );
  return { map: new FlattenMap(text) };
}

async function download(url: string, { context, origin }: MapSource, etag?: string) {
  if (!url.startsWith(`${origin}/`)) throw new RangeError(url);
  const headers = { accept: url.includes('.css') ? 'text/css' : '*/*', ...(etag && { 'if-none-match': etag }) };
  const response = await context.request.get(url, { headers, maxRedirects: 0 });
  try {
    return { status: response.status(), etag: response.headers().etag, text: await response.text() };
  } finally {
    await response.dispose();
  }
}
