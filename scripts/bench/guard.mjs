// How the guard's time grows: each kind of input at 2 MB against the same at 200 KB, through `hook()`.
import { importBundle } from '../../tests/support/package.mjs';
import { project } from '../../tests/support/project.mjs';
import { compare, printRatio } from './ratio.mjs';

const PAIRS = Number(process.env.PAIRS ?? 7);
const NEXT = '// eslint-disable-next-line jsx-a11y/alt-text\n';
const { hook } = await importBundle('index');
const app = project().useDefaultRules();

const fill = (bytes, piece) => piece.repeat(bytes / piece.length);
const numbered = (bytes, line) => Array.from({ length: bytes / line(1e5).length }, (_, at) => line(1e5 + at)).join('');

/** The text before, and the text after. By default that has a new first and last line, so the two share no end. */
const write = (name, before, after = `first;\n${before}\nlast;`) => ({
  name,
  before,
  call: ['Write', { file_path: app.path(name), content: after }],
});

const INPUTS = {
  'no suppression (the fast path)': (bytes) =>
    write(
      'a.tsx',
      numbered(bytes, (at) => `a = <img id="${at}" />;\n`),
    ),
  'a comment on every other line': (bytes) =>
    write(
      'a.tsx',
      numbered(bytes, (at) => `${NEXT}a = <img id="${at}" />;\n`),
    ),
  'every line rewritten': (bytes) => {
    const before = numbered(bytes, (at) => `${NEXT}a = <img id="${at}" />;\n`);
    return write('a.tsx', before, before.replaceAll('id=', 'key='));
  },
  'identical lines': (bytes) => write('a.tsx', NEXT + fill(bytes, 'a = <img src="a" />;\n')),
  'one line': (bytes) => write('a.tsx', NEXT + fill(bytes, 'a = <img src="a" /> / /b/; ')),
  'an unclosed comment': (bytes) => write('a.tsx', fill(bytes, '/* eslint-disable jsx-a11y/alt-text\na;\n')),
  'unclosed elements': (bytes) => write('a.svelte', fill(bytes, '<!-- svelte-ignore a11y_hidden -->\n<div></b>\n')),
  'a patch of many loose hunks': (bytes) => {
    const hunks = numbered(bytes, (at) => `@@\n-a${at};\n+b${at};\n`);
    const command = `*** Begin Patch\n*** Update File: a.tsx\n${hunks}*** End Patch`;
    return { name: 'a.tsx', before: hunks.replace(/@@\n-(.*)\n.*/g, '  $1'), call: ['apply_patch', { command }] };
  },
  'a shell script': (bytes) => {
    const command = numbered(bytes, (at) => `echo "$(cat a)" '${at}' > /dev/null && cd .\n`);
    return { name: 'a.txt', before: '', call: ['Bash', { command }] };
  },
};

async function milliseconds({ name, before, call: [tool_name, tool_input] }) {
  app.write(name, before);
  const event = { session_id: 'bench', cwd: app.root, hook_event_name: 'PreToolUse', tool_name, tool_input };
  const start = process.cpuUsage();
  await hook(event, { root: app.root, agent: tool_name === 'apply_patch' ? 'codex' : 'claude' });
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

console.log('\nThe guard: CPU time for 2 MB over that for 200 KB');
for (const [work, input] of Object.entries(INPUTS)) {
  const [large, small] = [input(2e6), input(2e5)];
  await milliseconds(small);
  printRatio(
    work,
    12,
    await compare(
      PAIRS,
      () => milliseconds(large),
      () => milliseconds(small),
    ),
  );
}
