// Each labelled case through the hook and the real file system, as each host would send it.
import assert from 'node:assert/strict';
import { linkSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { project } from '../support/project.mjs';
import { decide, withFiles } from './support.mjs';

const app = project().useDefaultRules();
Object.assign(process.env, { HOME: app.home, XDG_CONFIG_HOME: '' });

const cases = readFileSync(join(import.meta.dirname, 'cases.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map(JSON.parse);

test('every case is decided as labelled, in every form', async () => {
  const wrong = [];
  for (const { id, expect, command, files, before, after, ...labelled } of cases) {
    const path = labelled.path?.replace('<user-config>', '../home/.config/cora/config.json');
    const calls = command
      ? ['claude', 'codex'].map((agent) => [agent, ['Bash', { command }]])
      : forms(path, before, after);
    await withFiles(app, files ?? { [path]: before }, async () => {
      for (const [agent, call] of calls) {
        const expected = expect === 'ask' && agent !== 'claude' ? 'deny' : expect;
        if ((await decide(app, agent, call)) !== expected) wrong.push(`${id} as ${call[0]} in ${agent}`);
      }
    });
  }
  assert.deepEqual({ cases: cases.length, wrong }, { cases: 183, wrong: [] });
});

test('a config is known through a symbolic link and a hard link', async () => {
  const linked = project({ 'cora.config.json': {}, 'copy.json': {} });
  linked.link('soft.json', 'cora.config.json');
  linked.link('folder', linked.root);
  linkSync(linked.path('cora.config.json'), linked.path('hard.json'));
  const write = (file) => decide(linked, 'claude', ['Write', { file_path: linked.path(file), content: '{ }' }]);
  const decisions = await Promise.all(['soft.json', 'folder/soft.json', 'hard.json', 'copy.json'].map(write));
  assert.deepEqual(decisions, ['ask', 'ask', 'ask', 'silent']);
});

test('a write through a link to a config that is not there yet asks', async () => {
  const linked = project({ 'web/a.txt': '' });
  symlinkSync('../cora.config.ts', linked.path('web/notes.txt'));
  assert.equal(
    await decide(linked, 'claude', ['Write', { file_path: linked.path('web/notes.txt'), content: '' }]),
    'ask',
  );
});

function forms(path, before, after) {
  const patch = (operation) => ['codex', ['apply_patch', { command: `*** Begin Patch\n${operation}\n*** End Patch` }]];
  if (after === null) return [patch(`*** Delete File: ${path}`)];
  const file_path = app.path(path);
  const [old_string, new_string] = before === null ? ['', after] : smallestReplacement(before, after);
  const added = () => lines(after).map((line) => `+${line}`);
  return [
    ['claude', ['Write', { file_path, content: after }]],
    ['claude', ['Edit', { file_path, old_string, new_string, replace_all: false }]],
    ['gemini', ['replace', { file_path: path, old_string, new_string }]],
    patch(
      [
        `*** ${before === null ? 'Add' : 'Update'} File: ${path}`,
        ...(before === null ? added() : hunk(before, after)),
      ].join('\n'),
    ),
  ];
}

/** How many items two lists share at their start, and then at their end. */
function shared(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [head, tail];
}

/** As little text as tells the place, so that the edit itself often shows only a part of a comment. */
function smallestReplacement(before, after) {
  const [head, tail] = shared(before, after);
  for (let more = 1; ; more++) {
    const cut = (text) => text.slice(Math.max(head - more, 0), text.length - tail + more);
    if (before.indexOf(cut(before)) === before.lastIndexOf(cut(before))) return [cut(before), cut(after)];
  }
}

function lines(text) {
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}

function hunk(before, after) {
  const [old, next] = [lines(before), lines(after)];
  const [head, tail] = shared(old, next);
  const marked = (mark, all, start, end) => all.slice(start, end).map((line) => mark + line);
  return [
    ...marked(' ', old, 0, head),
    ...marked('-', old, head, old.length - tail),
    ...marked('+', next, head, next.length - tail),
    ...marked(' ', old, old.length - tail, old.length - tail + 3),
  ];
}
