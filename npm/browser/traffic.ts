import type { Page, Request, Response } from 'playwright-core';

import { isLoopback } from './address.js';
import { mayGoStale, versionOf } from './cache.js';
import { Failures } from './failures.js';

const AWAITED = new Set(['document', 'stylesheet', 'script', 'font', 'image', 'fetch', 'xhr']);
const CODE = new Set(['document', 'stylesheet', 'script']);
/** A request that keeps coming back for longer than this, while the page does not grow, is a poll. */
const POLL_AFTER_MS = 1500;
/** A body that takes longer is a stream, or one that the page never reads. */
const BODY_MS = 3000;
/** A framework that catches an error of the page's code only logs it. */
const CAUGHT = /^(?:ERROR |%o\s+%s\s+%s\s+)?((?:Type|Reference)Error: (?!Failed to fetch).*)/;

/** What a tab's current document has asked of the network, and the errors that it has met. */
export class Traffic {
  status: number | undefined;
  errors: string[] = [];
  hasLoggedError = false;
  failures: Failures;
  /** Goes up with each document that the tab loads. */
  documents = 0;
  /** The origins that the page has asked for anything, on the way to it too. */
  readonly origins = new Set<string>();
  /** When a request that matters last started or ended, by `performance.now()`. */
  changedAt = 0;
  /** The browser has kept a response of the app that it would use again without asking, even after an edit. */
  mayBeStale = false;
  /** When the newest of the document's own files was written. Infinite where the server makes one on request. */
  builtAt = 0;
  /** Each open request, with the time at which it stops being waited for. */
  #open = new Map<Request, number>();
  /** The document's own scripts and style sheets, by their addresses. */
  #code = new Map<string, Response>();
  #firstEnded = new Map<string, number>();
  #document: { response: Response; isCutOff: boolean; text?: Promise<string> } | undefined;

  constructor(
    page: Page,
    readonly origin: string,
  ) {
    this.failures = new Failures(origin);
    page.on('request', (request) => this.#start(request));
    page.on('response', (response) => this.#answer(response));
    page.on('requestfinished', (request) => this.#end(request));
    page.on('requestfailed', (request) => {
      const cause = request.failure()?.errorText ?? '';
      if (this.#open.has(request) && !cause.includes('ERR_ABORTED')) {
        // The browser calls an error with no body a failure too.
        if (request === this.#document?.response.request() && this.#document.response.ok())
          this.#document.isCutOff = true;
        if (!this.#noteScript(request, cause)) this.failures.failed(request, cause);
      }
      this.#end(request);
    });
    page.on('pageerror', (error) => this.#noteError(error.message));
    page.on('console', (message) => {
      const caught = message.type() === 'error' && CAUGHT.exec(message.text());
      this.hasLoggedError ||= message.type() === 'error' && /Error\b/.test(message.text());
      if (caught) this.#noteError(caught[1] ?? '');
    });
  }

  /** The connection broke in the middle of the document. */
  get hasBroken(): boolean {
    return this.#document?.isCutOff ?? false;
  }

  /** What only the document's text, as it was sent, can tell. */
  async readDocument(): Promise<{ isCutOff: boolean; hasClosedRoot: boolean }> {
    const document = this.#document;
    if (!document || document.isCutOff || this.#open.has(document.response.request())) {
      return { isCutOff: this.hasBroken, hasClosedRoot: false };
    }
    const { connection = '', 'content-length': length, 'transfer-encoding': encoding } = document.response.headers();
    const text = await (document.text ??= document.response.text().catch(() => ''));
    // A document that ends as its connection closes may be whole or not. One that closes its head would close its body.
    const lacksEnd = /<\/head>/i.test(text) && !/<\/(body|html|frameset)>/i.test(text);
    return {
      isCutOff: /close/i.test(connection) && !length && !encoding && lacksEnd,
      hasClosedRoot: /<template\s[^<>]*shadowrootmode\s*=\s*["']?closed/i.test(text),
    };
  }

  /** Of a script or a style sheet that the document has loaded, where the server names one. */
  async versionOf(url: string): Promise<string | undefined> {
    const response = this.#code.get(url);
    return response && versionOf(response);
  }

  open(): Request[] {
    const waited = [...this.#open].filter(([request, until]) => Date.now() < until && !request.frame().isDetached());
    return waited.map(([request]) => request);
  }

  /** A dev server compiles a page's code when it is first asked for. */
  isCompiling(): boolean {
    return this.open().some((request) => this.#isOwnCode(request));
  }

  /** For a request that a guard keeps from the server. It is not waited for, and has not failed. */
  disregard(request: Request): void {
    this.#open.delete(request);
  }

  /** What has gone wrong so far is not the fault of what follows. */
  forgetTrouble(): void {
    [this.errors, this.failures] = [[], new Failures(this.origin)];
    this.forgetPolls();
  }

  forgetPolls(): void {
    this.#firstEnded.clear();
  }

  #start(request: Request): void {
    if (request.serviceWorker() || !AWAITED.has(request.resourceType())) return;
    if (request.url().startsWith('http')) this.origins.add(new URL(request.url()).origin);
    const firstEnded = this.#firstEnded.get(keyOf(request)) ?? Infinity;
    if (!request.isNavigationRequest() && Date.now() - firstEnded > POLL_AFTER_MS) return;
    this.#open.set(request, Infinity);
    this.changedAt = performance.now();
  }

  #answer(response: Response): void {
    const [request, headers] = [response.request(), response.headers()];
    this.mayBeStale ||= mayGoStale(response) && isLocalTo(this.origin, request.url());
    if (!this.#open.has(request)) return;
    if (request.isNavigationRequest()) {
      if (!request.frame().parentFrame()) this.#newDocument(response);
    } else {
      this.#open.set(request, headers['content-type']?.includes('event-stream') ? 0 : Date.now() + BODY_MS);
    }
    if (response.status() < 400 || !this.#noteScript(request, `HTTP ${response.status()}`))
      this.failures.answered(response);
    if (!this.#isOwnCode(request)) return;
    this.#code.set(request.url(), response);
    // A server may make the document for each request, and still take its scripts from a build.
    const modified = Date.parse(headers['last-modified'] ?? '') || (request.isNavigationRequest() ? 0 : Infinity);
    this.builtAt = Math.max(this.builtAt, modified);
  }

  #newDocument(response: Response): void {
    this.status = response.status();
    [this.errors, this.hasLoggedError] = [[], false];
    this.failures = new Failures(this.origin);
    this.#document = { response, isCutOff: false };
    if (!('location' in response.headers())) this.documents++;
    this.#code.clear();
    this.builtAt = 0;
    this.#open = new Map([[response.request(), Infinity]]);
    this.forgetPolls();
  }

  #end(request: Request): void {
    if (!this.#open.delete(request)) return;
    if (!this.#firstEnded.has(keyOf(request))) this.#firstEnded.set(keyOf(request), Date.now());
    this.changedAt = performance.now();
  }

  /** Whether it is one of the page's own scripts, whose failure is an error of the page. */
  #noteScript(request: Request, cause: string): boolean {
    if (request.resourceType() !== 'script' || !this.#isOwnCode(request)) return false;
    this.#noteError(`${new URL(request.url()).pathname}: ${cause}`);
    return true;
  }

  #noteError(message: string): void {
    if (this.errors.length < 5) this.errors.push(message.slice(0, 2000));
  }

  #isOwnCode(request: Request): boolean {
    return CODE.has(request.resourceType()) && this.#isOwn(request) && !request.frame().parentFrame();
  }

  #isOwn(request: Request): boolean {
    return request.url().startsWith(`${this.origin}/`);
  }
}

/** An app's files may come from another port or another name of this machine. */
function isLocalTo(origin: string, address: string): boolean {
  const { hostname } = new URL(address);
  return hostname === new URL(origin).hostname || isLoopback(hostname);
}

/** The rounds of a poll differ only in their query. */
export function keyOf(request: Request): string {
  const [address, query = ''] = request.url().split('?');
  return `${request.method()} ${address} ${query.replace(/=[^&]*/g, '')} ${request.postData()?.slice(0, 200).replace(/\d+/g, '')}`;
}
