import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertSilent, assertTold, commitAll, git, inEachHost, session } from './session.mjs';

const CORTEX = { presets: ['cortex'] };
const skill = (name, ...keywords) => ({ name, path: name, description: 'A skill', keywords });
const SKILLS = [
  skill('react', 'react', 'typescript'),
  skill('owasp', 'security'),
  skill('review', 'code review'),
  skill('billing', 'invoices'),
  skill('cpp', 'C++'),
];

inEachHost('a reminder needs a whole word', async (start) => {
  const agent = start(CORTEX);
  assertTold(await agent.prompt('add a test'), 'allow', /^Reminder: /);
  assertTold(await agent.prompt('Please FIX, now.'), 'allow', /^Reminder: /);
  assertSilent(await agent.prompt('what is the latest address'));
});

inEachHost("both of Cortex's formats load", async (start) => {
  const files = {
    'skills/skill-rules.json': { version: '1', rules: SKILLS },
    '.claude/skills/skill-index.json': { skills: SKILLS },
  };
  for (const [file, content] of Object.entries(files)) {
    const saved = `\ufeff// Skills\r\n${JSON.stringify(content)}`;
    assertTold(
      await start(CORTEX, { [file]: saved }).prompt('Is this c++ reactive?'),
      'allow',
      /^Suggested skills: cpp$/,
    );
  }
});

test('skills are ranked by the prompt, the changed paths, the branch and the last five commits', async () => {
  const skills = [...SKILLS, { ...skill('docker', 'whale'), file_patterns: ['**/Dockerfile', '[bad'] }];
  const config = { checks: { skills: { kind: 'prompt', from: 'index.json', max: 4 } } };
  const agent = session('claude', config, { 'index.json': { skills } });
  const suggested = async (prompt) => (await agent.prompt(prompt)).agent.replace('Suggested skills: ', '');
  await commitAll(agent.app, 'Send invoices');
  assert.equal(await suggested('one'), 'billing');
  for (let count = 0; count < 5; count++) await commitAll(agent.app, 'Tidy');
  assert.equal(await suggested('two'), '');
  await git(agent.app, 'checkout', '-qb', 'team/code-review');
  agent.app.write('auth/Form.tsx', '');
  assert.equal(await suggested('three'), 'react, owasp, review');
  agent.app.write('web/Dockerfile', '');
  assert.equal(await suggested('in C++'), 'react, cpp, docker, owasp');
  assert.match(agent.log(), /\[skills\] Suggested skills: billing\n/);
});

test('rules that cannot be read give one warning, and a notification is no prompt', async () => {
  const agent = session('claude', { ...CORTEX, checks: { 'cortex/skills': { from: 'rules.json' } } });
  assert.match((await agent.prompt('one')).user, /`cortex\/skills` failed: its rules in rules\.json .* no such file/);
  assertSilent(await agent.prompt('two'));
  assertSilent(await agent.prompt('<task-notification>add a test</task-notification>'));
});
