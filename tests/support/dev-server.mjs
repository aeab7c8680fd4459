import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** Runs a program of the app until the test ends, and waits for its address to answer. */
export async function startServer(test, app, url, [program, ...args]) {
  const env = { PATH: process.env.PATH, ...app.env };
  const server = spawn(app.path(`node_modules/.bin/${program}`), args, { cwd: app.root, env, detached: true });
  let output = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (output += chunk));
  const ended = once(server, 'exit');
  test.after(() => server.exitCode === null && process.kill(-server.pid, 'SIGKILL') && ended);
  while (
    !(await fetch(url).then(
      (response) => response.status !== 503,
      () => false,
    ))
  ) {
    if (server.exitCode !== null) throw new Error(output);
    await sleep(100);
  }
}
