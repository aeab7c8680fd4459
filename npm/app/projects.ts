import type { Loaded, Project } from '#wasm/tools';

import { callCore } from '../core/tools.js';

/** The project itself, or the apps that its `projects` names. With `files`, only those that may render one of them. */
export async function projectsFor(top: Loaded, files?: string[]): Promise<Project[]> {
  const projects = await callCore<Project[]>((core, host) => core.projectsFor(host, top, files));
  return projects.map((project) => ({ ...project, files: project.files ?? undefined }));
}
