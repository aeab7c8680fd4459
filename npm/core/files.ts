import {
  appendFileSync,
  chmodSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';

export function append(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, text);
}

/** A reader sees the old file or the new one, whole. A link stays a link, and a file keeps its mode. */
export function write(path: string, content: string | Uint8Array, isPrivate = false): void {
  mkdirSync(dirname(path), { recursive: true });
  const old = statSync(path, { throwIfNoEntry: false });
  const file = old ? realpathSync.native(path) : path;
  const draft = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, content, { mode: isPrivate ? 0o600 : 0o666 });
    if (old && !isPrivate) chmodSync(draft, old.mode);
    renameSync(draft, file);
  } catch (error) {
    remove(draft);
    throw error;
  }
}

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
