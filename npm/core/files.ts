import {
  appendFileSync,
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

export function append(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, text);
}

/** A reader sees the old file or the new one, whole. A link stays a link, and a file keeps its mode. */
export function write(path: string, content: string | Uint8Array, isPrivate = false): void {
  mkdirSync(dirname(path), { recursive: true });
  const old = statSync(path, { throwIfNoEntry: false });
  const file = old ? realpathSync.native(path) : placeForNew(path);
  const draft = `${file}.${process.pid}.tmp`;
  removeStaleDrafts(file);
  try {
    writeFileSync(draft, content, { mode: isPrivate ? 0o600 : 0o666 });
    if (old && !isPrivate) chmodSync(draft, old.mode);
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
  removeStaleDrafts(path);
}

/** A link may lead to a file that is not there yet. `stat` has already refused links that form a loop. */
function placeForNew(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = resolve(realpathSync.native(dirname(path)), readlinkSync(path));
  mkdirSync(dirname(target), { recursive: true });
  return placeForNew(target);
}

/** Those that a process left when it was killed. */
function removeStaleDrafts(file: string): void {
  try {
    for (const name of readdirSync(dirname(file))) {
      const [, of, pid] = (name.endsWith('.tmp') && /^(.*)\.([1-9]\d*)\.tmp$/.exec(name)) || [];
      if (of === basename(file) && hasEnded(Number(pid))) rmSync(join(dirname(file), name), { force: true });
    }
  } catch {
    // A draft that stays does no harm to the file itself.
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
