import type { Loaded, ScanResult, Shard } from '#wasm/tools';

/** A result, with the project that it is of and its HTML report's path. */
export interface GateResult {
  top: Loaded;
  result: ScanResult & { shard?: Shard };
  report?: string;
}
