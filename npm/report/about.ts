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
}

export function about(
  top: Pick<ProjectConfig, 'root'> & Partial<ProjectConfig>,
  scan: { baseUrl?: string; shard?: About['shard'] } = {},
): About {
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
    app: core().plainText(basename(top.root)),
    address: URL.parse(scan.baseUrl ?? top.config?.baseUrl ?? '')?.origin.replace(/^null$/, ''),
    commit: id ? { id, isChanged: changes !== undefined } : undefined,
    branch: id && git('branch', '--show-current'),
    time: new Date().toISOString(),
    shard: scan.shard,
  };
}
