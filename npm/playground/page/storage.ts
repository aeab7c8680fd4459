/** Nothing where the browser refuses. One that blocks cookies throws at the mere mention of `localStorage`. */
export function withStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
