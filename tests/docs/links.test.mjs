import assert from 'node:assert/strict';
import { posix } from 'node:path';
import { test } from 'node:test';

import { files, page, read } from './manual.mjs';

const PATHS = files();

/** As GitHub makes them: a heading that repeats gets a number. */
function anchors(file) {
  const slugs = [...page(file).prose.matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, at) => {
    const earlier = slugs.slice(0, at).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

function leadsSomewhere(link) {
  const [path, anchor] = link.split('#');
  const exists = PATHS.some((file) => file === path || file.startsWith(posix.join(path, '/')));
  return exists && (!anchor || anchors(path).includes(anchor));
}

/** Those inside the project, as paths from its root. */
function linksOf(file) {
  const targets = [...page(file).withoutCode.matchAll(/\]\(([^)\s]+)[^)]*\)|^\[.+\]: (\S+)$/gm)];
  return targets
    .map(([, inline, defined]) => inline ?? defined)
    .filter((link) => !/^[a-z]+:/.test(link))
    .map((link) => (link.startsWith('#') ? file + link : posix.join(posix.dirname(file), link)));
}

function assertNoneBroken(sources, linksIn) {
  const links = sources.flatMap((file) => linksIn(file).map((link) => ({ file, link })));
  assert.ok(links.length > 0);
  assert.deepEqual(
    links.filter(({ link }) => !leadsSomewhere(link)),
    [],
  );
}

test('each link in a Markdown file leads to a file, and to a heading of it', () => {
  assertNoneBroken(files('*.md'), linksOf);
});

test('each page and heading that the source names is in the manual', () => {
  const named = (file) => read(file).match(/\bdocs\/[\w-]+\.md(#[\w-]+)?/g) ?? [];
  assertNoneBroken(files('src', 'npm/*.ts', 'npm/*.tsx', 'plugin', 'scripts', 'Cargo.toml'), named);
});

test('the README leads to each page of the manual', () => {
  const linked = linksOf('README.md');
  assert.deepEqual(
    files('docs/*.md').filter((file) => !linked.includes(file)),
    [],
  );
});
