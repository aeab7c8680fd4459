import { restoreBuiltins, type Undo } from './builtins.js';
import { setNamesAside } from './named-elements.js';

let [readers, undo]: [number, Undo] = [0, () => {}];

/** Reads the page with the browser's own functions and properties, whatever the page has put in their place. */
export function undisturbed<T>(read: () => T): T {
  if (readers++ === 0) {
    const undoBuiltins = restoreBuiltins();
    const undoNames = setNamesAside();
    undo = () => (undoNames(), undoBuiltins());
  }
  const leave = () => void (--readers === 0 && undo());
  let result: T | undefined;
  try {
    result = read();
    return result instanceof Promise ? (result.finally(leave) as T) : result;
  } finally {
    if (!(result instanceof Promise)) leave();
  }
}
