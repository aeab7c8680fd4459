import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

import type { Listener } from '#wasm/tools';

import { run } from '../core/answers/run.js';

const LISTENING = '0A';
const MS_PER_TICK = 10;

export interface ListeningProcess extends Listener {
  /** The processor time that it has used. Only Linux tells. */
  cpuMs?: number;
}

/** The processes of this machine that listen on an address's port. None where the system does not tell. */
export async function listenersAt(url: string): Promise<ListeningProcess[]> {
  const address = new URL(url);
  const port = Number(address.port || (address.protocol === 'https:' ? 443 : 80));
  if (process.platform === 'linux') return fromProc(port);
  return process.platform === 'win32' ? [] : fromLsof(port).catch(() => []);
}

function fromProc(port: number): ListeningProcess[] {
  const hosts = new Map<string, string>();
  for (const [table, host] of Object.entries({ tcp: '127.0.0.1', tcp6: '[::1]' })) {
    for (const line of orElse('', () => readFileSync(`/proc/net/${table}`, 'utf8')).split('\n')) {
      const [, local = '', , state, , , , , , inode] = line.trim().split(/\s+/);
      if (state === LISTENING && parseInt(local.split(':')[1] ?? '', 16) === port) hosts.set(`socket:[${inode}]`, host);
    }
  }
  const listeners: ListeningProcess[] = [];
  for (const pid of hosts.size > 0 ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : []) {
    for (const file of orElse([], () => readdirSync(`/proc/${pid}/fd`))) {
      const host = hosts.get(orElse('', () => readlinkSync(`/proc/${pid}/fd/${file}`)));
      if (!host) continue;
      const folder = orElse(undefined, () => readlinkSync(`/proc/${pid}/cwd`));
      const command = orElse('', () => readFileSync(`/proc/${pid}/cmdline`, 'utf8')).replaceAll('\0', ' ');
      listeners.push({ host, folder, command, cpuMs: orElse(0, () => cpuMsOf(pid)) });
    }
  }
  return listeners;
}

function cpuMsOf(pid: string): number {
  // The process's name comes first, and may hold spaces and brackets.
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ');
  return (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK;
}

async function fromLsof(port: number): Promise<Listener[]> {
  const listeners: Listener[] = [];
  let pid = '';
  // Each line of `-F` output is one field, with a letter for its kind in front.
  for (const line of await linesOf('lsof', '-nP', `-iTCP:${port}`, '-sTCP:LISTEN', '-Fpt')) {
    if (line.startsWith('p')) pid = line.slice(1);
    if (!line.startsWith('t')) continue;
    const folder = (await linesOf('lsof', '-a', '-p', pid, '-d', 'cwd', '-Fn')).find((field) => field.startsWith('n/'));
    const [command] = await linesOf('ps', '-o', 'command=', '-p', pid);
    listeners.push({ host: line === 'tIPv6' ? '[::1]' : '127.0.0.1', folder: folder?.slice(1), command });
  }
  return listeners;
}

async function linesOf(program: string, ...args: string[]): Promise<string[]> {
  const { stdout = '' } = await run({ program, args, cwd: '/', timeoutMs: 10_000, maxBytes: 1 << 20 });
  return stdout.split('\n');
}

/** A process may end, or be another user's, at any point of the walk. */
function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}
