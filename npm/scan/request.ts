import type { FixerRun } from '#wasm/tools';

import type { ScreenshotBudget } from './screenshot-budget.js';

export interface Watcher {
  onProgress?: (message: string) => void;
  signal?: AbortSignal;
}

export interface ScanRequest extends Watcher {
  baseUrl?: string;
  shard?: { index: number; count: number };
  screenshotBudget?: ScreenshotBudget;
  /** Marks an agent's scan, which keeps to the app's origin and is remembered for `verify_fix`. */
  run?: FixerRun;
}
