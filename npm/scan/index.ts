import type { GateResult } from '../report/gate-result.js';
import type { ScanOptions } from './gate.js';

export type { Issue, PageResult, ScanResult } from '#wasm/tools';
export type { ScanOptions };

/** Does what `cora scan --format json` does, and gives what it prints. Bad input is a `CoraError`. */
export async function scan(options: ScanOptions = {}): Promise<GateResult['result']> {
  // Imported here so that a caller of `hook()` does not load a browser's driver.
  const { gate } = await import('./gate.js');
  return (await gate(options)).result;
}
