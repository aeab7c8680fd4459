import type { Page, Request, Response } from 'playwright-core';

const AWAITED = new Set(['document', 'stylesheet', 'script', 'font', 'image', 'fetch', 'xhr']);
const CODE = new Set(['document', 'stylesheet', 'script']);
/** A request that keeps coming back for longer than this, while the page does not grow, is a poll. */
const POLL_AFTER_MS = 1500;
/** A body that takes longer is a stream, or one that the page never reads. */
const BODY_MS = 3000;

/** What a tab's current document has asked of the network, and the errors that it has met. */
export class Traffic {
  status: number | undefined;
  errors: string[] = [];
  /** Goes up with each request that matters, as it starts and as it ends. */
  changes = 0;
  /** The browser has kept a response of the app that it would use again without asking, even after an edit. */
  mayBeStale = false;
  /** The version of each script and style sheet that the document has loaded, where the server names one. */
  readonly etags = new Map<string, string | undefined>();
  /** Each open request, with the time at which it stops being waited for. */
  #open = new Map<Request, number>();
  #firstEnded = new Map<string, number>();

  constructor(
    page: Page,
    readonly origin: string,
  ) {
    page.on('request', (request) => this.#start(request));
    page.on('response', (response) => this.#answer(response));
    page.on('requestfinished', (request) => this.#end(request));
    page.on('requestfailed', (request) => {
      const cause = request.failure()?.errorText ?? '';
      if (this.#open.has(request) && !cause.includes('ERR_ABORTED')) this.#noteFailure(request, cause);
      this.#end(request);
    });
    page.on('pageerror', (error) => this.#noteError(error.message));
  }

  open(): Request[] {
    const waited = [...this.#open].filter(([request, until]) => Date.now() < until && !request.frame().isDetached());
    return waited.map(([request]) => request);
  }

  /** A dev server compiles a page's code when it is first asked for. */
  isCompiling(): boolean {
    return this.open().some((request) => this.#isOwnCode(request));
  }

  forgetPolls(): void {
    this.#firstEnded.clear();
  }

  #start(request: Request): void {
    if (request.serviceWorker() || !AWAITED.has(request.resourceType())) return;
    const firstEnded = this.#firstEnded.get(keyOf(request)) ?? Infinity;
    if (!request.isNavigationRequest() && Date.now() - firstEnded > POLL_AFTER_MS) return;
    this.#open.set(request, Infinity);
    this.changes++;
  }

  #answer(response: Response): void {
    const [request, headers] = [response.request(), response.headers()];
    if (!this.#open.has(request)) return;
    if (request.isNavigationRequest()) {
      if (!request.frame().parentFrame()) this.#newDocument(response);
    } else {
      this.#open.set(request, headers['content-type']?.includes('event-stream') ? 0 : Date.now() + BODY_MS);
      if (response.status() >= 400) this.#noteFailure(request, `HTTP ${response.status()}`);
    }
    if (this.#isOwnCode(request)) this.etags.set(request.url(), headers.etag);
    const control = headers['cache-control'] ?? '';
    const reusable =
      /max-age=0*[1-9]/.test(control) || (!control && ('last-modified' in headers || 'expires' in headers));
    this.mayBeStale ||= reusable && !/immutable|no-cache|no-store/.test(control) && this.#isOwn(request);
  }

  #newDocument(response: Response): void {
    this.status = response.status();
    this.errors = [];
    this.etags.clear();
    this.#open = new Map([[response.request(), Infinity]]);
    this.forgetPolls();
  }

  #end(request: Request): void {
    if (!this.#open.delete(request)) return;
    if (!this.#firstEnded.has(keyOf(request))) this.#firstEnded.set(keyOf(request), Date.now());
    this.changes++;
  }

  #noteFailure(request: Request, cause: string): void {
    if (request.resourceType() !== 'script' || !this.#isOwnCode(request)) return;
    this.#noteError(`${new URL(request.url()).pathname}: ${cause}`);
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

/** The rounds of a poll differ only in their query. */
function keyOf(request: Request): string {
  const [address, query = ''] = request.url().split('?');
  return `${request.method()} ${address} ${query.replace(/=[^&]*/g, '')} ${request.postData()?.slice(0, 200).replace(/\d+/g, '')}`;
}
