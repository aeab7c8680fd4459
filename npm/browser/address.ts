import { unescape } from 'node:querystring';

import { core } from '../core/tools.js';

export interface Server {
  origin: string;
  /** For basic auth. They go to this origin alone. */
  credentials?: { username: string; password: string };
}

/** A page of the app that is named by its whole address gets the app's credentials too. */
export function serverOf(url: string, home = url): Server {
  const { origin } = new URL(url);
  const holder = [new URL(url), new URL(home)].find(
    (each) => each.origin === origin && (each.username || each.password),
  );
  return {
    origin,
    credentials: holder && { username: unescape(holder.username), password: unescape(holder.password) },
  };
}

export function withoutCredentials(address: string): string {
  return Object.assign(new URL(address), { username: '', password: '' }).href;
}

export function isLoopback(hostname: string): boolean {
  return core().isLoopback(`http://${hostname}`);
}
