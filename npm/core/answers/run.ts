import spawn from 'cross-spawn';

import type { Program, Ran } from '#wasm/hook';

/** Runs a program with no shell. At a limit its children are ended too. Rejects where it cannot be started. */
export function run(
  { program, args, cwd, timeoutMs, maxBytes }: Program,
  { input, env }: { input?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<Ran> {
  return new Promise((resolve, reject) => {
    const windows = process.platform === 'win32';
    const child = spawn(program, args, {
      cwd,
      env,
      stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
      detached: !windows,
      windowsHide: true,
    });
    // A program may end without reading its input.
    child.stdin?.on('error', () => {}).end(input);
    const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    let room = maxBytes;

    const finish = (ending: Ran) => {
      clearTimeout(timer);
      child.stdout?.destroy();
      child.stderr?.destroy();
      const [stdout, stderr] = [output.stdout, output.stderr].map((chunks) => Buffer.concat(chunks).toString());
      resolve({ ...ending, stdout, stderr });
    };
    const end = (ending: Ran) => {
      if (child.pid !== undefined) endTree(child.pid);
      finish(ending);
    };
    const timer = setTimeout(() => end({ timedOut: true }), timeoutMs);

    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream]?.on('data', (chunk: Buffer) => {
        output[stream].push(chunk.subarray(0, Math.max(room, 0)));
        room -= chunk.length;
        if (room < 0) end({ flooded: true });
      });
    }
    child.on('close', (code) => finish({ code: code ?? undefined }));
    child.on('error', (error) => {
      clearTimeout(timer);
      reject(error);
    });
  });
}

/** Ends a detached process and all that it started. */
export function endTree(pid: number, signal: NodeJS.Signals = 'SIGKILL'): void {
  if (process.platform === 'win32') {
    spawn.sync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, signal);
  } catch {
    // It has ended already.
  }
}
