export class Unresponsive extends Error {}

/** A page that is stuck in a loop never answers, and Playwright's `evaluate` has no time-out. */
export function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Unresponsive()), milliseconds);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
