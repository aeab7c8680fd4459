import { isDeepStrictEqual } from 'node:util';

import type { Config, Page } from '#wasm/tools';

import type { ExploredCapture } from '../capture/browser.js';

const DEEPEST = 2;

/** Whether an agent's steps reach a state that a scan by the config would not. */
export function isMissingTarget(
  page: Page,
  { targets }: Config,
  capture: ExploredCapture,
  areExplorable: boolean,
): boolean {
  const { path, steps = [] } = page;
  if (steps.length === 0 || capture.notScanned) return false;
  const listed = targets?.map((target): Page => (typeof target === 'string' ? { path: target } : target));
  const ofPath = listed?.filter((target) => target.path === path);
  if (ofPath?.some((target) => isDeepStrictEqual(target.steps, steps))) return false;
  const isScanned = ofPath?.some((target) => !target.steps?.length) ?? true;
  const isShallow = steps.filter((step) => 'click' in step).length <= DEEPEST;
  return !(areExplorable && isScanned && isShallow && !page.viewport && !capture.explored?.exploration.restraint);
}
