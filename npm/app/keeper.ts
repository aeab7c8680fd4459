// A process of its own between CORA and the app's server. It ends the server once CORA lets go of it or dies, which no
// signal handler in CORA could promise.
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

import { endTree } from '../core/answers/run.js';

const TIME_TO_END_MS = 3000;

// Vite and others quit when their input closes, so it is a pipe that stays open.
const server = spawn(process.argv[2] ?? '', {
  shell: true,
  stdio: ['pipe', 'inherit', 'inherit'],
  detached: process.platform !== 'win32',
  windowsHide: true,
});

const report = (ending: string) => process.connected && process.send?.(ending, () => {});
server.on('exit', (code, signal) => report(signal ?? `exit code ${code}`));
server.on('error', (error) => report(error.message));

for (const event of ['disconnect', 'SIGTERM', 'SIGINT', 'SIGHUP']) process.on(event, () => void end());
if (!process.connected) void end();

async function end(): Promise<void> {
  if (server.pid !== undefined) {
    // The first signal lets a runner such as Turborepo or Docker Compose end what it started outside the group.
    endTree(server.pid, 'SIGTERM');
    const deadline = Date.now() + TIME_TO_END_MS;
    while (groupLives(server.pid) && Date.now() < deadline) await sleep(20);
    endTree(server.pid);
  }
  process.exit();
}

function groupLives(pid: number): boolean {
  try {
    return process.kill(-pid, 0);
  } catch {
    return false;
  }
}
