import assert from 'node:assert/strict';
import { test } from 'node:test';

import { assertSilent, assertTold, inEachHost, session } from './session.mjs';

const CORTEX = { presets: ['cortex'] };
const FILES = { 'src/f1.ts': '', 'src/f2.ts': '', 'src/ui/Button.tsx': '' };

inEachHost('a brief is refused when half of three or more paths are missing', async (start) => {
  const agent = start(CORTEX, FILES);
  assertTold(
    await agent.brief('Read src/f1.ts, src/f2.ts, src/x.ts and src/y.ts.'),
    'deny',
    /4 paths.*src\/x\.ts, src\/y\.ts\./,
  );
  assertTold(await agent.brief('Look at `src/x.ts`, `src/y.ts` and `lib/z.py`'), 'deny', /lib\/z\.py/);
  assertSilent(await agent.brief('Read src/f1.ts, src/f2.ts and src/x.ts'));
  assertSilent(await agent.brief('Use Node.js and Next.js and Vue.js'));
  assertSilent(await agent.brief('Create src/a.ts and src/b.ts and src/c.ts'));
});

inEachHost('a subagent that claims a missing file is sent back once', async (start) => {
  const agent = start(CORTEX, FILES);
  assertSilent(await agent.report('Updated user.name'));
  assertSilent(await agent.report('Updated f1.ts'));
  assertTold(await agent.report('Created src/nope.ts'), 'back', /do not exist: src\/nope\.ts/);
  const again = await agent.report('Done. Created src/nope.ts');
  assert.equal(again.verdict, 'allow');
  assert.match(again.user, /src\/nope\.ts/);
});

test('briefs are read as people write them', async () => {
  const agent = session('claude', CORTEX, FILES);
  const refused = [
    'Fix src/x.ts:12, (src/y.ts) and "src/z.ts#L4".',
    'Add logging to src/x.ts, src/y.ts and src/z.ts',
    'You should review src/x.ts, src/y.ts and src/z.ts if you can',
    'Write tests for src/x.ts, src/y.ts and src/z.ts',
    'Create src/a.ts. Then review:\n- src/x.ts\n- src/y.ts\n- [z](src/z.ts)',
    `See ${agent.app.path('x.md')}, ${agent.app.path('y.md')} and ${agent.app.path('src/z')}`,
  ];
  const allowed = [
    'Create these files:\n1. src/a.ts\n2. src/b.ts\n3. src/c.ts',
    'Files:\n- src/a.ts (new)\n- src/b.ts (new)\n- src/c.ts (new)',
    'Create src/a.ts, src/b.ts and src/c.ts. Then read src/a.ts, src/b.ts and src/c.ts again.',
    'You should create src/a.ts, src/b.ts and src/c.ts',
    'src/a.ts, src/b.ts and src/c.ts do not exist yet',
    'Review ui/Button.tsx, Button.tsx, src/ui/Button and src/ui/',
    'See https://example.com/a.js, example.com/b.js, https://example.com/c.md and the routes /a/b, /c/d, /e/f',
    'Check src/**/*.ts, src/<name>.ts and src/{a,b}.ts, and/or node.js, vue.js, React/Next.js',
    'Check res.json(), req.json() and reply.html() in src/f1.ts',
  ];
  for (const brief of refused) assert.equal((await agent.brief(brief)).verdict, 'deny', brief);
  for (const brief of allowed) assertSilent(await agent.brief(brief), brief);
});

test('only a claim of work sends a subagent back', async () => {
  const agent = session('claude', CORTEX, FILES);
  const claims = [
    'I wrote `src/nope.ts`.',
    'Modified src/f1.ts and src/nope.ts',
    'Added a parser to src/nope.ts',
    'Created a helper for dates in src/nope.ts',
    'New file: src/nope.ts',
    '## Files created\n\n- src/f1.ts: the entry\n- **src/nope.ts**: the rest',
    'src/nope.ts was created.',
    'There were no errors, and I created src/nope.ts',
  ];
  const others = [
    'I have not created src/nope.ts.',
    'Deleted src/nope.ts and updated src/f1.ts.',
    'Updated src/f1.ts to stop importing src/nope.ts',
    'Updated the parser to load settings.json',
    'Added support for config.yaml',
    'Added `coverage/lcov.json` to .gitignore',
    'Renamed src/nope.ts to src/f2.ts',
    'Created src/nope.ts as a trial. Removed src/nope.ts afterwards.',
    'You could add a new file src/nope.ts',
    'Added Chart.js to the page',
  ];
  for (const report of claims) assert.equal((await agent.report(report, report)).verdict, 'back', report);
  for (const report of others) assertSilent(await agent.report(report, report), report);
  const vague = await agent.report('The logic is in src/x.ts, src/y.ts and src/z.ts');
  assert.equal(vague.verdict, 'allow');
  assert.match(vague.user, /src\/x\.ts, src\/y\.ts, src\/z\.ts/);
});

test('a hand-back that both events see is refused once', async () => {
  const agent = session('claude', CORTEX, FILES);
  const call = {
    agent_id: 'a1',
    agent_type: 'worker',
    tool_name: 'SubagentHandback',
    tool_input: { message: 'Created src/nope.ts' },
  };
  assertTold(await agent.send('PreToolUse', { ...call, tool_use_id: 'one' }), 'deny', /src\/nope\.ts/);
  assert.equal((await agent.send('PreToolUse', { ...call, tool_use_id: 'two' })).verdict, 'allow');
  assert.equal((await agent.report('Created src/nope.ts', 'a1')).verdict, 'allow');
});
