import type { Loaded, Project } from '#wasm/tools';

import { callCore } from '../core/tools.js';

/** The project itself, or the apps that its `projects` names. With `files`, only those that may render one of them. */
export function projectsFor(top: Loaded, files?: string[]): Promise<Project[]> {
  return callCore((core, host) => core.projectsFor(host, top, files));
}
