import {
  closeSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';

import type { NodeSystem, Questions } from '#wasm/hook';

import { causeOf } from '../error.js';
import { PKG } from '../package.js';
import { HOSTS } from './hosts.js';
import type * as Patterns from './patterns.js';

// Only these cross to the core: copying a whole environment costs time and spreads secrets.
const OF_HOSTS = HOSTS.flatMap((host) => host.variables).join('|');
const VARIABLES = new RegExp(`^(CORA_|(HOME|USERPROFILE|APPDATA|XDG_CONFIG_HOME|${OF_HOSTS})$)`, 'i');

let failure: string | undefined;

/** This machine, as the core reads it. */
export const machine: NodeSystem = {
  read(path, offset) {
    failure = undefined;
    try {
      const stat = statSync(path, { throwIfNoEntry: false });
      // Reading a pipe or a device may never end.
      if (stat && !stat.isFile()) throw new Error('it is not a regular file');
      return stat && (offset === 0 ? readFileSync(path) : readFrom(path, offset));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOTDIR') failure = causeOf(error);
      return undefined;
    }
  },

  ask(question, path) {
    try {
      return questions[question](path);
    } catch (error) {
      // Without its folder the core cannot start, and the user needs the cause.
      if (question === 'machine') throw error;
      return undefined;
    }
  },
};

const questions: Questions = {
  machine() {
    const names = Object.keys(process.env).filter((name) => VARIABLES.test(name));
    return JSON.stringify({
      now: Date.now(),
      nonce: `${process.pid}-${Math.random().toString(36).slice(2)}`,
      cwd: process.cwd(),
      env: Object.fromEntries(names.map((name) => [name.toUpperCase(), process.env[name]])),
    });
  },
  clock: () => String(Date.now()),
  failure: () => failure,
  metadata(path) {
    const stat = statSync(path, { throwIfNoEntry: false });
    return stat && `${stat.isDirectory() ? -1 : stat.size} ${Math.floor(stat.mtimeMs)} ${stat.ino}`;
  },
  realPath: (path) => realpathSync.native(path),
  linkTarget: (path) => (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined),
  list: (folder) => readdirSync(folder).sort().join('/'),
  search(question) {
    const require = process.getBuiltinModule('node:module').createRequire(`${PKG}/`);
    return (require('./patterns.cjs') as typeof Patterns).search(machine, question);
  },
};

function readFrom(path: string, offset: number): Uint8Array {
  const file = openSync(path, 'r');
  try {
    const bytes = new Uint8Array(Math.max(fstatSync(file).size - offset, 0));
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, offset));
  } finally {
    closeSync(file);
  }
}
