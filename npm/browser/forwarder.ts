import type { Request } from 'playwright-core';

import type { FailedRequest } from '#wasm/tools';

import { core } from '../core/tools.js';
import { REQUEST_KINDS } from './failures.js';
import { type Answer, answerOf } from './recording.js';
import { LOAD_MS, type Tab } from './tab.js';

const MOST_REDIRECTS = 5;
const MOST_HELD = 100;
/** What a socket sends by itself, and what a dev server's tools send. */
const CHATTER = /\bping\b|heartbeat|^\d+$|"type":"custom"|hmr/i;

/**
 * The one way from a guarded tab to a server. While a move is under way, Node makes the GETs that the core takes for
 * harmless, each once. They use and renew the cookies of the page as it was loaded, and never those of the copy.
 */
export class Forwarder {
  #held: FailedRequest[] = [];
  #permit: { followsAction: boolean } | undefined;
  readonly #answers = new Map<string, Promise<Answer | null | undefined>>();
  readonly #origins: Set<string>;

  constructor(readonly original: Tab) {
    this.#origins = new Set(original.traffic.origins);
  }

  get isOpen(): boolean {
    return this.#permit !== undefined;
  }

  /** Gives the requests that were held meanwhile. */
  async during(followsAction: boolean, move: () => Promise<unknown>): Promise<FailedRequest[]> {
    [this.#permit, this.#held] = [{ followsAction }, []];
    await move().finally(() => (this.#permit = undefined));
    return this.#held;
  }

  /** `null` for a request that failed, and nothing for one that may not be sent. */
  answer(request: Request): Promise<Answer | null | undefined> | undefined {
    const url = request.url();
    if (request.method() !== 'GET') return undefined;
    if (!this.#answers.has(url) && this.#permit) {
      const { followsAction } = this.#permit;
      if (this.#maySend(request, url, followsAction)) this.#answers.set(url, this.#fetch(request, followsAction));
    }
    return this.#answers.get(url);
  }

  noteHeld(request: Request): void {
    const kind = request.isNavigationRequest() ? undefined : REQUEST_KINDS[request.resourceType()];
    if (kind) this.#note({ url: request.url(), kind, method: request.method(), cause: '' });
  }

  noteMessage(socket: string, message: string | Buffer): void {
    if (CHATTER.test(socket) || CHATTER.test(message.slice(0, 200).toString())) return;
    this.#note({ url: socket, kind: 'data', method: 'a message to', cause: '' });
  }

  #note(request: FailedRequest): void {
    if (this.#permit && this.#held.length < MOST_HELD)
      this.#held.push({ ...request, url: request.url.replace(/[?#].*/, '') });
  }

  #maySend(request: Request, url: string, followsAction: boolean): boolean {
    return core().maySend({
      method: request.method(),
      url,
      resourceType: request.isNavigationRequest() ? 'frame' : request.resourceType(),
      headerNames: Object.keys(request.headers()),
      origin: this.original.origin,
      isKnownOrigin: this.#origins.has(new URL(url).origin),
      followsAction,
    });
  }

  /** Each hop of a redirect is judged as the first was. */
  async #fetch(request: Request, followsAction: boolean): Promise<Answer | null | undefined> {
    let [url, headers] = [request.url(), request.headers()];
    delete headers.cookie;
    try {
      for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
        const response = await this.original.context.request.get(url, { headers, maxRedirects: 0, timeout: LOAD_MS });
        const answer = answerOf(response, await response.body().finally(() => response.dispose()));
        const { location } = answer.headers;
        if (!location || answer.status < 300 || answer.status >= 400) return answer;
        const next = new URL(location, url);
        if (!this.#maySend(request, next.href, followsAction)) return undefined;
        if (next.origin !== new URL(url).origin) headers = { accept: headers.accept ?? '*/*' };
        url = next.href;
      }
    } catch {
      // The page is told, and says so.
    }
    return null;
  }
}
