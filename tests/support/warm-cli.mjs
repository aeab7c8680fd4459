// Most of a short command's time goes into starting Node and compiling the wasm. Here one process runs many in turn.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

const idle = [];

/** Like `execute` on `cora`, with no input. Commands that overlap get a process each. */
export async function runWarm(args, { cwd, env }) {
  const runner = idle.pop() ?? start();
  for (const handle of [runner, runner.channel]) handle.ref();
  runner.send({ args, cwd, env: { PATH: process.env.PATH, ...env } });
  const [result] = await once(runner, 'message');
  for (const handle of [runner, runner.channel]) handle.unref();
  idle.push(runner);
  return result;
}

function start() {
  const env = { PACKED_CORA: process.env.PACKED_CORA };
  const stdio = ['ignore', 'inherit', 'inherit', 'ipc'];
  const runner = fork(join(import.meta.dirname, 'warm-runner.mjs'), { env, execArgv: [], stdio });
  return runner.on('exit', (code) =>
    runner.emit('error', new Error(`A command ended its process, with code ${code}.`)),
  );
}
