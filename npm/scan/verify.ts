// Spends an attempt on each of some issues, with one load of each of their pages.
import type { FixAttempt, FixerRun, ProjectConfig, ScannedApp, TrackedIssue, VerifiedIssue } from '#wasm/tools';

import { callCore } from '../core/tools.js';
import { CoraError } from '../error.js';
import type { Watcher } from './request.js';
import type { Scanner } from './scanner.js';

/** The verdicts are in the order of the ids. No attempt is spent until every page has been loaded. */
export async function verifyIssues(
  scanner: Scanner,
  top: ProjectConfig,
  ids: string[],
  request: Watcher & { run: FixerRun },
): Promise<{ verified: VerifiedIssue[]; apps: ScannedApp[] }> {
  const { run } = request;
  const projects = await callCore((core, system) => core.projectsFor(system, top, {}));
  const byServer = new Map<string, (TrackedIssue & { id: string })[]>();
  for (const id of new Set(ids)) {
    const issue = await callCore((core, system) => core.recallIssue(system, run, id));
    const server = JSON.stringify([issue.project, issue.baseUrl]);
    byServer.set(server, [...(byServer.get(server) ?? []), { ...issue, id }]);
  }

  const [attempts, apps] = [[] as FixAttempt[], [] as ScannedApp[]];
  for (const issues of byServer.values()) {
    const { project: name, baseUrl } = issues[0] as TrackedIssue;
    const project = projects.find((app) => app.name === name)?.project;
    if (!project) throw new CoraError("This issue's app is no longer in the config's `projects`. Call `scan` again.");
    const showings = issues
      .flatMap(({ firstCaptures }) => firstCaptures)
      .map(({ replay: { page, moves }, otherScheme }) => ({ page, moves, otherScheme }));
    const loaded = await scanner.reload(project, showings, { ...request, baseUrl });
    apps.push(...loaded.apps);
    for (const { id, firstCaptures } of issues) {
      const captures = loaded.captures.splice(0, firstCaptures.length);
      const inOtherScheme = loaded.inOtherScheme.splice(0, firstCaptures.length);
      attempts.push({ issue: id, config: project.config, captures, inOtherScheme });
    }
  }
  request.signal?.throwIfAborted();

  const verified = [];
  for (const attempt of attempts.sort((one, other) => ids.indexOf(one.issue) - ids.indexOf(other.issue)))
    verified.push(await callCore((core, system) => core.verifyFix(system, run, attempt)));
  return { verified, apps };
}
