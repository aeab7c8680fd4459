import type { FixerRun, Page } from '#wasm/tools';

import type { App } from '../app/servers.js';
import type { CaptureRequest, ExploredCapture } from '../capture/browser.js';
import type { ScreenshotBudget } from './screenshot-budget.js';

export type Load = (wanted: Partial<CaptureRequest>) => Promise<ExploredCapture>;

export interface Watcher {
  onProgress?: (message: string) => void;
  signal?: AbortSignal;
  /** May change what is wanted of a page, or answer for it without a load. */
  aroundLoad?: (app: App, page: Page, wanted: Partial<CaptureRequest>, load: Load) => Promise<ExploredCapture>;
}

export interface ScanRequest extends Watcher {
  baseUrl?: string;
  shard?: { index: number; count: number };
  screenshotBudget?: ScreenshotBudget;
  /** Marks an agent's scan, which keeps to the app's origin and is remembered for `verify_fix`. */
  run?: FixerRun;
}
