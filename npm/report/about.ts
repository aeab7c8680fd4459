// What a report is of, and when it was made.
import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';

import type { ProjectConfig } from '#wasm/tools';

import { core } from '../core/tools.js';

export interface About {
  /** The name of its folder. */
  app: string;
  /** Its origin, which holds no password. */
  address?: string;
  commit?: { id: string; isChanged: boolean };
  branch?: string;
  /** As in ISO 8601. */
  time: string;
  shard?: { index: number; count: number };
  /** What kept the scan to a part of the app. */
  scope?: 'named' | 'changed';
}

export interface AskedScan {
  baseUrl?: string;
  shard?: About['shard'];
  pages?: unknown[];
  files?: string[];
  changed?: boolean | string;
}

export function about(top: Pick<ProjectConfig, 'root'> & Partial<ProjectConfig>, scan: AskedScan = {}): About {
  const git = (...args: string[]) => {
    const { status, stdout } = spawnSync('git', ['--no-optional-locks', ...args], {
      cwd: top.root,
      encoding: 'utf8',
      timeout: 10_000,
    });
    return status === 0 ? core().plainText(stdout.trim()) : '';
  };
  const [id, changes] = git('describe', '--always', '--dirty', '--exclude=*').split('-');
  return {
    ...appAndTime(top),
    address: URL.parse(scan.baseUrl ?? top.config?.baseUrl ?? '')?.origin.replace(/^null$/, ''),
    commit: id ? { id, isChanged: changes !== undefined } : undefined,
    branch: id && git('branch', '--show-current'),
    shard: scan.shard,
    scope: scan.changed ? 'changed' : scan.pages?.length || scan.files?.length ? 'named' : undefined,
  };
}

/** Of a merge, given what its shards agree on. */
export function aboutShards(top: ProjectConfig, { address, commit, branch, scope }: Partial<About>): About {
  return { ...appAndTime(top), address, commit, branch, scope };
}

function appAndTime({ root }: Pick<ProjectConfig, 'root'>): Pick<About, 'app' | 'time'> {
  return { app: core().plainText(basename(root)), time: new Date().toISOString() };
}
