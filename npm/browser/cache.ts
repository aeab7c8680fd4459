// What the browser's cache makes of a response.
import type { Response } from 'playwright-core';

/** Its `ETag`. A server that says "not modified" need not repeat it, and only the request as it was sent has it. */
export async function versionOf(response: Response): Promise<string | undefined> {
  if (response.status() !== 304) return response.headers().etag;
  return (await response.request().headerValue('if-none-match')) ?? undefined;
}

/** Whether the browser would show it again after an edit, without asking the server. */
export function mayGoStale(response: Response): boolean {
  const headers = response.headers();
  const control = headers['cache-control'] ?? '';
  if (/no-cache|no-store/.test(control)) return false;
  // A name with a digest of the content changes with it.
  if (control.includes('immutable') && /[?.\-/_=](?=[\w-]*\d)[\w-]{8,}(\.|&|$)/.test(nameOf(response))) return false;
  if (control.includes('stale-while-revalidate')) return true;
  const seconds = /max-age=(\d+)/.exec(control)?.[1];
  if (seconds !== undefined) return Number(seconds) > 0;
  return 'last-modified' in headers || 'expires' in headers || [301, 308].includes(response.status());
}

function nameOf(response: Response): string {
  const { pathname, search } = new URL(response.url());
  return pathname.slice(pathname.lastIndexOf('/')) + search;
}
