// What others wrote is installed or compiled once on a machine, and not once in each clone. None of CORA's code is kept.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { ROOT, TOOLS } from '../run.mjs';

/** On the clone's own disk, and where no linter looks: they walk the tree while packages are restored. */
const DRAFT = join(ROOT, 'node_modules', '.cache', `restoring-${process.pid}`);

const remove = (path) => rmSync(path, { recursive: true, force: true });

/** The machine's copy of `folder`, for as long as `version` is the same. `copy(from, to)` throws if it fails. */
export function kept(name, version, folder, copy) {
  const shelf = join(TOOLS, 'kept', name);
  const digest = createHash('sha256').update(version).digest('hex').slice(0, 16);
  const stored = join(shelf, digest);

  // A copy gets its name only when it is whole. One that fails costs only time.
  function place(from, draft, to) {
    try {
      mkdirSync(dirname(draft), { recursive: true });
      copy(from, draft);
      renameSync(draft, to);
      return true;
    } catch {
      remove(draft);
      return false;
    }
  }

  return {
    /** Puts it in the folder's place, and gives whether there was one. */
    restore() {
      if (!existsSync(stored)) return false;
      remove(folder);
      const isRestored = place(stored, DRAFT, folder);
      if (isRestored) console.log(`Took ${name} from ${shelf}`);
      return isRestored;
    },
    save() {
      if (existsSync(stored)) return;
      mkdirSync(shelf, { recursive: true });
      for (const older of readdirSync(shelf).filter((other) => !other.startsWith(digest))) remove(join(shelf, older));
      place(folder, `${stored}.${process.pid}`, stored);
    },
  };
}
