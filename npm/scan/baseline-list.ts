import type { ListedBy } from '#wasm/tools';

import { callCore } from '../core/tools.js';
import { acceptedText } from '../report/accepted.js';
import { planScan } from './plan.js';

export interface ListFlags {
  by: ListedBy;
  baseline?: string;
  format: 'text' | 'json';
}

export async function list({ by, baseline, format }: ListFlags): Promise<void> {
  const plan = await planScan({ baseline });
  const listed = await callCore((core, system) => core.listBaselines(system, plan, by));
  console.log(format === 'json' ? JSON.stringify(listed, null, 2) : acceptedText(listed));
}
