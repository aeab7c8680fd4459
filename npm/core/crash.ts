// A panic and a lack of memory both end the wasm with a trap, whose stack tells a user nothing.
import { causeOf, CoraError } from '../error.js';

type Export = ((...input: unknown[]) => unknown) & { prototype?: Record<string, unknown> };

/** One instance's exports, where each function, class and method fails with a `CoraError`. */
export function guarded<T extends object>(exports: T, onCrash?: () => void): T {
  const attempt = <R>(work: () => R): R => {
    try {
      return work();
    } catch (error) {
      // A stack that runs out is a RangeError.
      if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) {
        throw new CoraError(`CORA cannot go on: ${causeOf(error)}`);
      }
      onCrash?.();
      throw new CoraError(
        `CORA ran out of memory, or met a fault of its own (${error.message}). Try fewer pages or smaller files. ` +
          'If it still happens, report it with the command and its input.',
      );
    }
  };
  const guard = (original: Export) =>
    new Proxy(original, {
      apply: (_, self, input: unknown[]) => attempt(() => original.apply(self, input)),
      construct: (_, input) => attempt(() => Reflect.construct(original, input) as object),
    });
  const entries = Object.entries(exports as Record<string, Export>).map(([name, original]) => {
    const { prototype = {} } = original;
    for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (typeof value === 'function' && key !== 'constructor') prototype[key] = guard(value as Export);
    }
    return [name, guard(original)];
  });
  return Object.fromEntries(entries) as T;
}
