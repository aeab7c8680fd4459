import type { Coverage, Loaded, Project, ProjectScan, Subject } from '#wasm/tools';

import { callCore } from '../core/tools.js';

export interface ProjectResult {
  scanned: ProjectScan;
  coverage: Coverage;
}

/** The project itself, or those of the apps in its `projects` that the subject may concern. */
export function projectsFor(top: Loaded, subject: Subject = {}): Promise<Project[]> {
  return callCore((core, host) => core.projectsFor(host, top, subject));
}

/** Where one app has a named page, those that lack it have not failed. A page that none has stays in each result. */
export function withoutPagesOfOtherApps(results: ProjectResult[]): ProjectResult[] {
  const present = new Set(
    results.flatMap(({ scanned, coverage }) =>
      scanned.pages.flatMap(({ route }, index) => (coverage.absent.some(({ at }) => at === index) ? [] : route)),
    ),
  );
  return results.map(({ scanned, coverage }) => {
    const dropped = coverage.absent.filter(({ at }) => present.has(scanned.pages[at]?.route ?? ''));
    return {
      scanned: { ...scanned, pages: scanned.pages.filter((_, index) => !dropped.some(({ at }) => at === index)) },
      coverage: { ...coverage, notes: [...coverage.notes, ...dropped.map(({ note }) => note)] },
    };
  });
}
