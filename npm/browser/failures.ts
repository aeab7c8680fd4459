import type { Frame, Request, Response } from 'playwright-core';

import type { FailedRequest, RequestKind } from '#wasm/tools';

export const REQUEST_KINDS: Record<string, RequestKind> = {
  fetch: 'data',
  xhr: 'data',
  script: 'script',
  stylesheet: 'stylesheet',
};
const MOST_KEPT = 100;

/** The requests of a document and its own frames that failed, and did not succeed when they were tried again. */
export class Failures {
  readonly #requests = new Map<string, FailedRequest>();
  readonly #frames = new WeakSet<Frame>();

  constructor(readonly origin: string) {}

  list(): FailedRequest[] {
    return [...this.#requests.values()];
  }

  /** The frame shows an error page, or half a document. */
  hasFailed(frame: Frame): boolean {
    return this.#frames.has(frame);
  }

  answered(response: Response): void {
    const [request, status] = [response.request(), response.status()];
    // A single-page app's server answers with its page for a file that it does not have.
    const isPage = request.resourceType() === 'stylesheet' && response.headers()['content-type']?.includes('html');
    if (status >= 400) this.failed(request, `HTTP ${status}`, status);
    else if (isPage && status === 200) this.failed(request, 'the answer is a web page');
    else if (request.isNavigationRequest()) this.#frames.delete(request.frame());
    else this.#requests.delete(keyOf(request));
  }

  failed(request: Request, cause: string, status?: number): void {
    const [frame, kind, headers] = [request.frame(), REQUEST_KINDS[request.resourceType()], request.headers()];
    if (request.isNavigationRequest()) this.#frames.add(frame);
    const isOthers = frame.parentFrame() && /^https?:/.test(frame.url()) && !frame.url().startsWith(`${this.origin}/`);
    const isPrefetch = 'next-router-prefetch' in headers || /prefetch/.test(headers.purpose ?? '');
    if (!kind || isOthers || isPrefetch || this.#requests.size >= MOST_KEPT) return;
    const url = request.url().replace(/[?#].*/, '');
    this.#requests.set(keyOf(request), { url, kind, method: request.method(), status, cause });
  }
}

function keyOf(request: Request): string {
  return `${request.method()} ${request.url()} ${request.postData()?.slice(0, 200)}`;
}
