import type { ProjectConfig, ScanResult, Shard } from '#wasm/tools';

import type { About } from './about.js';

/** A result, with the project that it is of and its HTML report's path. */
export interface GateResult {
  top: ProjectConfig;
  result: ScanResult & { shard?: Shard };
  about: About;
  report?: string;
}
