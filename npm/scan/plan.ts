import { resolve } from 'node:path';

import type { Plan, Target } from '#wasm/tools';

import { scriptReader } from '../app/scripts.js';
import { loadConfig } from '../config/load.js';
import { callCore } from '../core/tools.js';

export interface Scope {
  /** A folder in the project. The working directory by default. */
  root?: string;
  /** Paths, or pages as in `targets`. */
  pages?: Target[];
  /** Without `pages`, the pages that render these files are scanned. */
  files?: string[];
  /** Scans the pages that may differ from the merge base with this ref, or with the remote's default branch. */
  changed?: boolean | string;
  baseUrl?: string;
  /** The baseline's path, from `root`. */
  baseline?: string;
}

/** Finds bad input before any browser starts. `startsBaseline` lets the `baseline` of the scope be a new file. */
export async function planScan(scope: Scope, { startsBaseline = false } = {}): Promise<Plan> {
  const { root = '.', files = [], pages = [], baseUrl } = scope;
  const top = await loadConfig(resolve(root));
  const baseline = scope.baseline === undefined ? undefined : resolve(root, scope.baseline);
  const changed = typeof scope.changed === 'string' ? { ref: scope.changed } : scope.changed ? {} : undefined;
  return callCore((core, system) =>
    core.planScan(system, scriptReader(), top, { files, pages, baseUrl, baseline, startsBaseline, changed }),
  );
}
