import type { ProjectConfig } from '#wasm/tools';

import { callCore } from '../core/tools.js';

/** The config of the project that holds the folder, with the user's config and the variables applied. */
export function loadConfig(folder = process.cwd()): Promise<ProjectConfig> {
  return callCore((core, system) => core.loadConfig(system, folder));
}
