import type { BrowserContext, Page, Request, Response } from 'playwright-core';

import { isLoopback } from './address.js';
import { versionOf } from './cache.js';
import { keyOf } from './traffic.js';

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** How alike two requests must be for one answer to do: the same, the same but for numbers and values, or to one address. */
export type Likeness = 'same' | 'shape' | 'address';

/** Gives `null` for a request that failed, and nothing for one that is unknown or has not ended. */
export type Player = (request: Request, likeness: Likeness) => Promise<Answer | null> | undefined;

interface Exchange {
  request: Request;
  /** Absent while it has not ended. `null` where it failed. */
  answer?: () => Promise<Answer | null>;
}

/** The browser drops their bodies at the next navigation, and asking for them again could write. */
const DATA = new Set(['document', 'fetch', 'xhr']);
/** These can be read from the page later, or asked for again. */
const CODE = new Set(['script', 'stylesheet', 'font']);
/** They describe the bytes as they were sent, or would let a later page reuse them. */
const OF_TRANSPORT = /^(content-(encoding|length)|transfer-encoding|cache-control|expires|etag|last-modified)$/;
const INLINE_MAP = '\n//# sourceMappingURL=data:';
const MOST_EXCHANGES = 10_000;
const MOST_MESSAGES = 2000;
const MOST_BYTES = 100e6;

/** What a page was answered as it loaded and took its steps, so that a copy of it needs no server. */
export class Recording {
  /** Whether a step has made a request that could write. */
  hasWritten = false;
  restarts = 0;
  /** Is told when a request has ended, or a socket has received. */
  onChange: (() => void) | undefined;
  readonly #exchanges = new Map<Request, Exchange>();
  readonly #byExactKey = new Map<string, Exchange[]>();
  #sockets: { url: string; messages: (string | Buffer)[] }[] = [];
  #isOn = false;
  #hasSteps = false;
  #isReloading = false;
  #files = new Map<string, { version: string; answer: Answer }>();
  #bytes = 0;

  constructor(
    readonly context: BrowserContext,
    page: Page,
  ) {
    context.on('request', (request) => {
      if (!this.#isOn) return;
      this.hasWritten ||= this.#hasSteps && request.method() !== 'GET';
      if (request.isNavigationRequest() && !request.serviceWorker() && this.#isReload(request)) {
        this.reset({ isOn: true });
        this.#isReloading = true;
      }
      if (this.#exchanges.size < MOST_EXCHANGES) this.#add({ request });
    });
    context.on('requestfinished', (request) => this.#end(request));
    context.on('requestfailed', (request) => this.#end(request));
    // Until the new document is there, the old one still makes requests, and the reload cuts them off.
    page.on('framenavigated', (frame) => {
      if (!this.#isReloading || frame !== page.mainFrame()) return;
      this.#isReloading = false;
      this.#startAgainWith([...this.#exchanges.values()].filter(({ request }) => request.isNavigationRequest()));
    });
    page.on('websocket', (socket) => {
      if (!this.#isOn) return;
      const messages: (string | Buffer)[] = [];
      this.#sockets.push({ url: socket.url(), messages });
      socket.on('framereceived', ({ payload }) => {
        if (messages.length < MOST_MESSAGES) messages.push(payload);
        this.onChange?.();
      });
    });
  }

  /** Forgets the page before. */
  reset({ isOn }: { isOn: boolean }): void {
    [this.#sockets, this.#isOn, this.#hasSteps] = [[], isOn, false];
    this.hasWritten = this.#isReloading = false;
    this.#startAgainWith([]);
  }

  /** A step may lead to another document, and the browser then drops this one's files. */
  async beginStep(): Promise<void> {
    this.#hasSteps = true;
    await Promise.all([...this.#exchanges.values()].flatMap(({ answer }) => answer?.() ?? []));
  }

  /** For one load of the copy. It gives equal requests their answers in turn, and the last from then on. */
  player(): Player {
    const turns = new Map<string, Exchange[]>();
    for (const exchange of this.#exchanges.values()) {
      for (const key of keysOf(exchange.request, 'address')) addTo(turns, key, exchange);
    }
    return (request, likeness) => {
      const waiting = keysOf(request, likeness)
        .map((key) => turns.get(key))
        .find(Boolean);
      const next = waiting && (waiting[1]?.answer ? waiting.shift() : waiting[0]);
      return next?.answer?.();
    };
  }

  /** That to one of the requests with this key, once it has ended. */
  answerAt(exactKey: string, turn: number): ReturnType<Player> {
    return this.#byExactKey.get(exactKey)?.[turn]?.answer?.();
  }

  /** What the latest socket to this address received, or else the latest that differs only in its query. */
  messagesOf(url: string): (string | Buffer)[] {
    const withoutQuery = (address: string) => address.split('?')[0];
    const alike = this.#sockets.findLast((socket) => withoutQuery(socket.url) === withoutQuery(url));
    return this.exactMessagesOf(url) ?? alike?.messages ?? [];
  }

  exactMessagesOf(url: string): (string | Buffer)[] | undefined {
    return this.#sockets.findLast((socket) => socket.url === url)?.messages;
  }

  #startAgainWith(kept: Exchange[]): void {
    this.#exchanges.clear();
    this.#byExactKey.clear();
    this.restarts++;
    for (const exchange of kept) this.#add(exchange);
  }

  #add(exchange: Exchange): void {
    this.#exchanges.set(exchange.request, exchange);
    addTo(this.#byExactKey, exactKeyOf(exchange.request), exchange);
  }

  /** A dev server reloads a page as it finds its dependencies, and what it sent before that is out of date. */
  #isReload(request: Request): boolean {
    const first = [...this.#exchanges.keys()].find((earlier) => earlier.isNavigationRequest());
    return !this.#hasSteps && !request.redirectedFrom() && request.method() === 'GET' && first?.url() === request.url();
  }

  #end(request: Request): void {
    const exchange = this.#exchanges.get(request);
    if (!exchange) return;
    let answer = DATA.has(request.resourceType()) ? this.#read(request) : undefined;
    exchange.answer = () => (answer ??= this.#read(request));
    this.onChange?.();
  }

  async #read(request: Request): Promise<Answer | null> {
    try {
      const next = request.redirectedTo();
      // Playwright lets no route answer the next hop of a redirect.
      if (next && !request.isNavigationRequest()) return await this.#read(next);
      const response = await request.response();
      if (!response) return null;
      return await (DATA.has(request.resourceType()) ? readData(response) : this.#readFile(response));
    } catch {
      return null;
    }
  }

  /** Pages share their scripts and styles, so one that the server names a version for is read once. */
  async #readFile(response: Response): Promise<Answer> {
    const [request, isUnchanged] = [response.request(), response.status() === 304];
    const version = await versionOf(response);
    const known = this.#files.get(request.url());
    if (known && known.version === version) return known.answer;

    const fromServer = async () => {
      const again = await this.context.request.get(request.url(), { maxRedirects: 0 });
      return answerOf(again, await again.body().finally(() => again.dispose()));
    };
    const fromPage = async () => answerOf(response, hasBody(response) ? await response.body() : Buffer.alloc(0));
    // An answer that may not be stored may be one that is given only once.
    const canAskAgain =
      CODE.has(request.resourceType()) &&
      version !== undefined &&
      !/no-store/.test(response.headers()['cache-control'] ?? '');
    const whole = await (isUnchanged ? fromServer() : canAskAgain ? fromPage().catch(fromServer) : fromPage());
    const isOfDevServer = request.resourceType() === 'script' && isLoopback(new URL(request.url()).hostname);
    const answer = isOfDevServer ? { ...whole, body: withoutSourceMap(whole.body) } : whole;
    if ((this.#bytes += answer.body.length) > MOST_BYTES) {
      this.#files.clear();
      this.#bytes = 0;
    }
    if (version) this.#files.set(request.url(), { version, answer });
    return answer;
  }
}

async function readData(response: Response): Promise<Answer> {
  const cookies = await response.headerValue('set-cookie');
  const { location } = response.headers();
  const answer =
    location && response.status() >= 300
      ? forwarding(new URL(location, response.url()))
      : answerOf(response, await response.body().catch(() => Buffer.alloc(0)));
  return cookies ? { ...answer, headers: { ...answer.headers, 'set-cookie': cookies } } : answer;
}

export function answerOf(response: Pick<Response, 'status' | 'headers'>, body: Buffer): Answer {
  const kept = Object.entries(response.headers()).filter(([name]) => !OF_TRANSPORT.test(name));
  // The browser reports a header that came twice as two lines, and refuses to be given one so.
  const headers = Object.fromEntries(kept.map(([name, value]) => [name, value.replaceAll('\n', ', ')]));
  return { status: response.status(), headers: { ...headers, 'cache-control': 'no-store' }, body };
}

/** A dev server's inline map is most of a script's bytes, and the copy needs none. Elsewhere a digest may cover it. */
function withoutSourceMap(script: Buffer): Buffer {
  const start = script.lastIndexOf(INLINE_MAP);
  const isLastLine = start >= 0 && [-1, script.length - 1].includes(script.indexOf('\n', start + 1));
  return isLastLine ? script.subarray(0, start) : script;
}

/** Playwright would ask the server again for an image that the browser could not use, which may be a tracker's. */
function hasBody(response: Response): boolean {
  const type = response.headers()['content-type'] ?? '';
  return response.status() !== 204 && (response.request().resourceType() !== 'image' || !/^text\/|json/.test(type));
}

/** The exact one first. Two loads may differ in a time or a random id. */
function keysOf(request: Request, likeness: Likeness): string[] {
  const keys = [exactKeyOf(request), keyOf(request), `${request.method()} ${request.url()} *`];
  return keys.slice(0, { same: 1, shape: 2, address: 3 }[likeness]);
}

export function exactKeyOf(request: Request): string {
  return `${request.method()} ${request.url()} ${request.postData()}`;
}

function addTo(lists: Map<string, Exchange[]>, key: string, exchange: Exchange): void {
  if (!lists.get(key)?.push(exchange)) lists.set(key, [exchange]);
}

function forwarding({ href }: URL): Answer {
  const headers = { 'content-type': 'text/html', refresh: `0;url=${href}` };
  return { status: 200, headers, body: Buffer.from('<!doctype html>') };
}
