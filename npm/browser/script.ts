import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { ElementHandle, Frame } from 'playwright-core';

import { PKG } from '../package.js';
import type { Probe } from './probe/index.js';

/** The probe, with an axe of its own that neither a page's module loader nor its own copy of axe can meet. */
export function probeScript(): string {
  const axe = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
  return `(() => {
    function loadAxe(setTimeout, define, module) {
      const theirs = window.axe;
      ${axe}
      const ours = window.axe;
      window.axe = theirs;
      return ours;
    }
    ${readFileSync(`${PKG}/probe.js`, 'utf8')}
  })()`;
}

/** Calls the probe in a frame. The answer crosses as JSON, which is many times quicker than Playwright's own form. */
export async function ask<Name extends keyof Probe>(
  frame: Frame,
  name: Name,
  ...args: Parameters<Probe[Name]>
): Promise<Awaited<ReturnType<Probe[Name]>>> {
  const json = await frame.evaluate<string>(`(async () => JSON.stringify([await ${callOf(name, args)}]))()`);
  return (JSON.parse(json) as [Awaited<ReturnType<Probe[Name]>>])[0];
}

export async function askForElement<Name extends 'elementAt' | 'frameElement'>(
  frame: Frame,
  name: Name,
  ...args: Parameters<Probe[Name]>
): Promise<ElementHandle | null> {
  return (await frame.evaluateHandle(callOf(name, args))).asElement();
}

export function callOf(name: keyof Probe, args: unknown[]): string {
  return `__cora.${name}(...JSON.parse(${JSON.stringify(JSON.stringify(args))}))`;
}
