import { createHash } from 'node:crypto';

import type { Issue } from '#wasm/tools';

/**
 * GitHub and GitLab tell alerts apart by this key alone. GitHub's own comes from the line, which the uses of
 * one component share, as do all issues with no source. An id would change with a tag above, so it is the last resort.
 */
export function alertKeys(): (issue: Pick<Issue, 'id'> & Partial<Issue>) => string {
  const counts = new Map<string, number>();
  const fileOf = (place?: string) => place?.replace(/:\d+$/, '');
  return ({ id, rule, source, openingTag, usedAt }) => {
    const traits = source === fileOf(source) ? [id] : [rule, fileOf(source), openingTag, fileOf(usedAt?.[0])];
    const hash = createHash('sha256').update(JSON.stringify(traits)).digest('hex').slice(0, 16);
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return `${hash}:${counts.get(hash)}`;
  };
}
