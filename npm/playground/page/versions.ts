// The user's own work, which stays in a gallery beside the examples.
import type { Exhibit } from './parts/gallery.js';

export interface Collection<Work> {
  examples: Exhibit<Work>[];
  /** Equal for two works that differ only in how they are shown, such as the host. */
  keyOf: (work: Work) => string;
}

/** `work` takes the place of the version that it was made from. Made from anything else, it is a further one. */
export function withVersion<Work>({ examples, keyOf }: Collection<Work>, versions: Work[], work: Work, from?: Work) {
  const [key, fromKey] = [keyOf(work), from && keyOf(from)];
  const isKnown = [...versions, ...examples.map(({ work }) => work)].some((other) => keyOf(other) === key);
  if (key === fromKey) return versions;
  const at = versions.findIndex((version) => keyOf(version) === fromKey);
  return versions.toSpliced(at < 0 ? versions.length : at, 1, ...(isKnown ? [] : [work]));
}
