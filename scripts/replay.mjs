// Replays a repository's history as edits and prints each that the guard asks about, with the lines that changed:
// `node scripts/replay.mjs REPOSITORY [COMMITS]`. It needs a build.
import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';

import { importBundle } from '../tests/support/package.mjs';
import { project } from '../tests/support/project.mjs';

const SOURCES = /\.([cm]?[jt]sx?|html?|vue|svelte|astro|mdx|css|s[ac]ss|less)$|(eslintrc|oxlintrc|biome)[.\w]*$/;
const LARGEST_BYTES = 1 << 20;

const [repository, commits = '-1'] = process.argv.slice(2);
if (!repository) {
  console.error('Name a git repository, and optionally how many of its newest commits to replay.');
  process.exit(2);
}

const git = (args, input) => execFileSync('git', ['-C', repository, ...args], { input, maxBuffer: 1 << 30 });
const { hook } = await importBundle('index');
const app = project();
const edits = history();
let [replayed, asks] = [0, 0];

for (let at = 0; at < edits.length; at += 200) {
  const batch = edits.slice(at, at + 200);
  const texts = read(batch.flatMap(({ blobs }) => blobs));
  for (const edit of batch) {
    const [before, after] = texts.splice(0, 2);
    if (after === undefined || (before === undefined && !edit.isNew)) continue;
    replayed++;
    const reason = await judge(edit.path, before, after);
    if (reason) console.log(`\n#${++asks} ${edit.commit} ${reason.split('\n')[0]}\n${difference(edit)}`);
  }
}
console.log(`\n${replayed} edits, ${asks} asks; ${edits.length - replayed} edits were too large or missing`);

/** A renamed file counts as an edit under its new name, as after `git mv`. */
function history() {
  const options = ['--no-merges', '--raw', '--no-abbrev', '--find-renames', '--diff-filter=AMR', '--format=%h'];
  const lines = git(['-c', 'core.quotePath=false', 'log', `--max-count=${commits}`, ...options]);
  let commit;
  return String(lines)
    .split('\n')
    .flatMap((line) => {
      const [status, ...paths] = line.split('\t');
      if (!paths.length) commit = line.slice(0, 9) || commit;
      const [, , old, next, kind] = status.split(' ');
      const path = paths.at(-1) ?? '';
      return SOURCES.test(path) && old !== next ? [{ commit, path, blobs: [old, next], isNew: kind === 'A' }] : [];
    });
}

function read(blobs) {
  let rest = git(['cat-file', '--batch'], `${blobs.join('\n')}\n`);
  return blobs.map(() => {
    const start = rest.indexOf('\n') + 1;
    const size = Number(rest.toString('utf8', 0, start).split(' ')[2] ?? -1);
    const text = size < 0 || size > LARGEST_BYTES ? undefined : rest.toString('utf8', start, start + size);
    rest = rest.subarray(start + size + 1);
    return text;
  });
}

async function judge(path, before, content) {
  if (before !== undefined) app.write(path, before);
  const call = { tool_name: 'Write', tool_input: { file_path: app.path(path), content } };
  const event = { session_id: 'replay', cwd: app.root, hook_event_name: 'PreToolUse', ...call };
  const reply = await hook(event, { root: app.root, agent: 'claude' });
  rmSync(app.path(path), { force: true });
  return reply?.hookSpecificOutput?.permissionDecisionReason;
}

/** The lines of the diff that hold a directive, each with the line after it. */
function difference({ blobs, isNew }) {
  if (isNew) return 'a new file';
  const lines = spawnSync('git', ['-C', repository, 'diff', '-w', ...blobs], { encoding: 'utf8' }).stdout.split('\n');
  const isDirective = (line = '') => /a11y|eslint-(dis|en)able\s*(\*\/|-->|$)/.test(line);
  const shown = lines.filter((line, at) => isDirective(line) || isDirective(lines[at - 1]));
  return shown.map((line) => line.replace(/\s+/g, ' ').slice(0, 120)).join('\n');
}
