// A hook ends long before optimised code would pay, and it calls a tenth of the wasm's functions.
const FLAGS = '--no-wasm-dynamic-tiering --no-wasm-tier-up --wasm-lazy-validation --wasm-num-compilation-tasks=0';
// V8 would make a digest of the whole module, to find it by. From Node 24 on the flag has another name.
const WITHOUT_CACHE = '--no-wasm-native-module-cache-enabled';
// A later V8 may drop a flag, or give it another meaning.
const NEWEST_MEASURED = 24;

type V8 = Pick<typeof import('node:v8'), 'setFlagsFromString'>;

/** Sets V8 up for a short life. That changes the whole process, so it is not for in-process callers. */
export function tuneV8(): void {
  const major = parseInt(process.versions.node);
  try {
    v8(major)?.setFlagsFromString(major <= 22 ? `${FLAGS} ${WITHOUT_CACHE}` : FLAGS);
  } catch {
    // Node's own options can forbid it, which must cost only time.
  }
}

function v8(major: number): V8 | undefined {
  if (major !== 20) return major <= NEWEST_MEASURED ? process.getBuiltinModule('node:v8') : undefined;
  // `node:v8` would load all of Node's streams. Node 20 is final, so its deprecated way in is there to stay.
  process.noDeprecation ||= true;
  return (process as unknown as { binding(name: 'v8'): V8 }).binding('v8');
}
