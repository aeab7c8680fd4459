// What a report is of, and when it was made.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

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
    app: core().plainText(basename(top.root)),
    address: URL.parse(scan.baseUrl ?? top.config?.baseUrl ?? '')?.origin.replace(/^null$/, ''),
    commit: id ? { id, isChanged: changes !== undefined } : undefined,
    branch: id && git('branch', '--show-current'),
    time: new Date().toISOString(),
    shard: scan.shard,
    scope: scan.changed ? 'changed' : scan.pages?.length || scan.files?.length ? 'named' : undefined,
  };
}

/** A merge may run on another commit than its shards did, so it says only what they agree on. */
export function aboutShards(top: ProjectConfig, files: string[]): About {
  const shards = files.map((file) => {
    const result = JSON.parse(new TextDecoder().decode(readFileSync(file))) as { shard: { about?: About } };
    return result.shard.about;
  });
  const agreed = <Key extends keyof About>(key: Key) =>
    shards.every((each) => isDeepStrictEqual(each?.[key], shards[0]?.[key])) ? shards[0]?.[key] : undefined;
  return {
    ...about(top),
    address: agreed('address'),
    commit: agreed('commit'),
    branch: agreed('branch'),
    scope: agreed('scope'),
  };
}
