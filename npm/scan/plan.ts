import { relative, resolve } from 'node:path';

import type { Baselines, Loaded, Project, Scan, Target } from '#wasm/tools';

import { projectsFor, withoutPagesOfOtherApps } from '../app/projects.js';
import { loadConfig } from '../config/load.js';
import { callCore } from '../core/tools.js';
import { CoraError } from '../error.js';
import { type Order, type Scanner, withoutPages } from './scanner.js';

export interface Scope {
  /** A folder in the project. The working directory by default. */
  root?: string;
  /** Paths, or pages as in `targets`. */
  pages?: Target[];
  /** Without `pages`, the pages that render these files are scanned. */
  files?: string[];
  baseUrl?: string;
  /** The baseline's path, from `root`. */
  baseline?: string;
}

/** What a scan covers. */
export interface Plan {
  top: Loaded;
  projects: Project[];
  baselines: Baselines;
  files: string[];
  /** The fingerprints in the baselines. */
  accepted: Set<string>;
}

/** Finds bad input before any browser starts. `startsBaseline` lets the `baseline` of the scope be a new file. */
export async function planScan(scope: Scope, { startsBaseline = false } = {}): Promise<Plan> {
  const folder = resolve(scope.root ?? '.');
  const top = await loadConfig(folder);
  const { files = [], pages = [] } = scope;
  const projects = await projectsFor(top, { files, pages });
  if (projects.length > 1 && (scope.baseUrl ?? scope.baseline) !== undefined) {
    const names = projects.map(({ name }) => name).join(', ');
    throw new CoraError(
      `A base URL or a baseline belongs to one app, and this scan has several: ${names}. Scan from that app's folder.`,
    );
  }
  const baselines = {
    root: top.root,
    flag: scope.baseline === undefined ? undefined : resolve(folder, scope.baseline),
  };
  const accepted: string[][] = [];
  for (const project of projects) {
    accepted.push(
      await callCore<string[]>((core, host) =>
        core.checkBaseline(host, baselines, withoutPages(project), startsBaseline),
      ),
    );
  }
  return { top, projects, baselines, files, accepted: new Set(accepted.flat()) };
}

export async function carryOut(scanner: Scanner, { top, projects, files }: Plan, order: Order): Promise<Scan> {
  const results = withoutPagesOfOtherApps(await scanner.scan(projects, order));
  const gather = (list: 'leftOut' | 'needExample') => results.flatMap(({ coverage }) => coverage[list]);
  const fromRoot = (file: string) => relative(top.root, resolve(top.root, file)).replaceAll('\\', '/');
  const renderedBy = ({ files = [] }: Project, index: number) =>
    files.filter((file) => !results[index]?.coverage.unrendered.includes(file));
  const rendered = new Set(projects.flatMap(renderedBy).map(fromRoot));
  return {
    projects: results.map(({ scanned }) => scanned),
    unrendered: [...new Set(files.map(fromRoot))].filter((file) => !rendered.has(file)),
    leftOut: gather('leftOut'),
    needExample: gather('needExample'),
    notes: results.flatMap(({ scanned: { name }, coverage }) =>
      coverage.notes.map((note) => (name ? `${name}: ${note}` : note)),
    ),
  };
}
