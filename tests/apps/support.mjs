import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Runs `cora scan`, and gives its result. */
export async function scan(app, ...args) {
  const { stdout, stderr } = await app.cora(['scan', '--format', 'json', ...args]);
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}

export const routes = ({ pages }) => pages.map(({ route }) => route).sort();

/** Starts a server as its user would, and ends it after the test. */
export async function startByHand(test, cwd, args, port) {
  const server = spawn(process.execPath, args, { cwd, stdio: ['pipe', 'ignore', 'inherit'] });
  const ended = once(server, 'exit');
  test.after(() => (server.kill('SIGKILL'), ended));
  await until(() => isOpen(port));
  return server;
}

export function isOpen(port) {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => (socket.destroy(), resolve(true)));
    socket.on('error', () => resolve(false));
  });
}

export async function until(holds) {
  const deadline = Date.now() + 120_000;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, `Never came true: ${holds}`);
    await sleep(50);
  }
}
