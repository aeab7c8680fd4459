import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { ElementHandle, Frame } from 'playwright-core';

import { PKG } from '../package.js';
import type { Probe } from '../probe/index.js';
import { evaluate } from './evaluate.js';

/** A page's own `class Node` or `const Map` would hide these from every other script. */
const GLOBALS = `Animation, Array, Boolean, Comment, Date, Document, Element, Error, Function, HTMLElement, JSON,
  KeyframeEffect, Map, Math, Node, NodeFilter, Number, Object, Promise, Proxy, Reflect, RegExp, Set, ShadowRoot, String,
  Symbol, URL, WeakMap, WeakSet, getComputedStyle, matchMedia, parseFloat, parseInt`;

/**
 * The probe, with an axe of its own that neither a page's module loader nor its own copy of axe can meet. One that
 * `isGuest` comes into a page that has loaded, and changes nothing there.
 */
export function probeScript({ isGuest = false } = {}): string {
  const axe = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
  return `(() => {
    const { ${GLOBALS} } = window;
    const isGuest = ${isGuest};
    function loadAxe(setTimeout, define, module) {
      const [theirs, names] = [window.axe, new Set(Object.getOwnPropertyNames(window))];
      ${axe}
      const ours = window.axe;
      window.axe = theirs;
      for (const name of Object.getOwnPropertyNames(window)) if (!names.has(name)) delete window[name];
      return ours;
    }
    ${readFileSync(`${PKG}/probe.js`, 'utf8')}
  })()`;
}

type Call = { [Name in keyof Probe]: [Name, ...Parameters<Probe[Name]>] }[keyof Probe];
type Result<Name extends keyof Probe> = Awaited<ReturnType<Probe[Name]>>;

/** Calls the probe in a frame. The answer crosses as JSON, which is many times quicker than Playwright's own form. */
export async function ask<Name extends keyof Probe>(
  frame: Frame,
  name: Name,
  ...args: Parameters<Probe[Name]>
): Promise<Result<Name>> {
  const json = await evaluate(frame, callOf('json', name, args));
  return (JSON.parse(json) as { result: Result<Name> }).result;
}

/** Makes the calls one after another in one round trip, which costs more than most calls do. */
export async function askAll<const Calls extends Call[]>(frame: Frame, ...calls: Calls) {
  const answers = calls.map(([name, ...args]) => `await ${callOf('json', name, args)}`).join(' + "," + ');
  const json = await evaluate(frame, `(async () => ${answers})()`);
  const results = (JSON.parse(`[${json}]`) as { result: unknown }[]).map(({ result }) => result);
  return results as { [At in keyof Calls]: Result<Calls[At][0]> };
}

export async function askForElement<Name extends 'elementAt' | 'frameElement'>(
  frame: Frame,
  name: Name,
  ...args: Parameters<Probe[Name]>
): Promise<ElementHandle | null> {
  return (await frame.evaluateHandle(callOf('element', name, args))).asElement();
}

export function callOf(form: 'json' | 'element', name: keyof Probe, args: unknown[]): string {
  return `__cora.${form}("${name}", ${JSON.stringify(JSON.stringify(args))})`;
}
