import assert from 'node:assert/strict';
import { test } from 'node:test';

import { project } from '../support/project.mjs';
import { MANUAL } from './manual.mjs';

/** A user types these to the agent. */
const PROMPTS = ['pause', 'resume', 'allow'];

/** Those of other programs, which the manual names without their command. */
const FOREIGN_FLAGS = ['--allowedTools', '--skip-trust', '--strictPort', '--unsafe', '--workspace-root'];

const app = project();

/** What the help says of a command and of those under it: the choices of each flag, where it has any. */
async function helpOf(words) {
  const { code, stdout } = await app.coraWarm([...words, '--help']);
  assert.equal(code, 0);
  const options = stdout.split(/\n(?= {2}\S)/).filter((entry) => entry.startsWith('  -'));
  const choices = (entry) => /\(choices:([^)]*)/.exec(entry)?.[1].match(/\w+(?=")/g);
  const flags = new Map(options.map((entry) => [/--[\w-]+/.exec(entry)[0], choices(entry)]));
  const commands = new Map();
  for (const name of stdout.split('\nCommands:')[1]?.match(/(?<=^ {2})\w+/gm) ?? []) {
    // The hook does not go through the parser, so it takes no `--help`.
    if (name !== 'help') commands.set(name, await helpOf(name === 'hook' ? ['help', name] : [...words, name]));
  }
  return { name: ['cora', ...words].join(' '), flags, commands };
}

const CLI = await helpOf([]);
const withAllUnder = (command) => [command, ...[...command.commands.values()].flatMap(withAllUnder)];
const COMMANDS = withAllUnder(CLI);

/** The words after each `cora` that stands as a command, in a code span or a code block. */
const USES = MANUAL.flatMap(({ file, spans, blocks }) =>
  [...spans, ...blocks.map(({ code }) => code)].flatMap((code) =>
    [...code.matchAll(/(?<=^|[\s`])cora ([^\n`#|>]+)/g)].map(([, rest]) => ({ file, words: rest.trim().split(/\s+/) })),
  ),
);

function commandOf(words, command = CLI) {
  const under = command.commands.get(words[0]);
  return under ? commandOf(words.slice(1), under) : { command, rest: words };
}

/** Gives the first flag that none of the commands takes, or takes with that value. A value in capitals is a placeholder. */
function wrongFlag(commands, words) {
  const plain = words.map((word) => word.replace(/^\[|\]$/g, ''));
  return plain.find((flag, at) => {
    const value = /^[a-z]+$/.exec(plain[at + 1] ?? '')?.[0];
    const takes = ({ flags }) => flags.has(flag) && (!value || (flags.get(flag)?.includes(value) ?? true));
    return flag.startsWith('--') && !commands.some(takes);
  });
}

test('each command that the manual names exists, and takes the flags that it is given', () => {
  assert.ok(USES.length > 0);
  const wrong = USES.filter(({ words }) => {
    const { command, rest } = commandOf(words);
    const isUnknown = command.commands.size > 0 && /^\w/.test(rest[0] ?? '');
    return !PROMPTS.includes(words[0]) && (isUnknown || wrongFlag([command], rest));
  });
  assert.deepEqual(wrong, []);
});

test('each flag that the manual names by itself belongs to a command', () => {
  const named = MANUAL.flatMap(({ file, spans }) =>
    spans.filter((span) => /^--\w/.test(span)).map((span) => ({ file, words: span.split(' ') })),
  );
  assert.ok(named.length > 0);
  assert.deepEqual(
    named.filter(({ words }) => !FOREIGN_FLAGS.includes(words[0]) && wrongFlag(COMMANDS, words)),
    [],
  );
});

test('the manual names each command and each flag', () => {
  const shown = USES.map(({ words }) => commandOf(words).command);
  const flags = new Set(MANUAL.flatMap(({ text }) => text.match(/--[\w-]+/g) ?? [])).add('--help').add('--version');
  const missing = COMMANDS.flatMap((command) => [
    ...(command.commands.size > 0 || shown.includes(command) ? [] : [command.name]),
    ...[...command.flags.keys()].filter((flag) => !flags.has(flag)).map((flag) => `${command.name} ${flag}`),
  ]);
  assert.deepEqual(missing, []);
});
