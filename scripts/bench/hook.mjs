// The hook's CPU time and memory beside an empty Node script's, both started by the command that `cora init` wires.
import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';

import { startIssuer } from '../../tests/support/issuer.mjs';
import { claudeSession, coraTool, edit, shell, write } from '../../tests/support/claude-session.mjs';
import { importBundle } from '../../tests/support/package.mjs';
import { project } from '../../tests/support/project.mjs';
import { compare, median, printRatio } from './ratio.mjs';

const PAIRS = Number(process.env.PAIRS ?? 60);
const ROW = '      <li className="row"><a href="/teas/sencha">Sencha – first flush</a> {/* in stock */}</li>\n';
const component = (bytes) => `export const List = () => (\n    <ul>\n${ROW.repeat(bytes / ROW.length)}    </ul>\n);\n`;

const empty = project({ 'node_modules/.bin/cora': '#!/usr/bin/env node\n', '.git/HEAD': '' });
chmodSync(empty.path('node_modules/.bin/cora'), 0o755);

async function wiredProject(files, env) {
  const app = project({ 'package.json': {}, 'src/List.tsx': component(6000), ...files })
    .installCora()
    .useDefaultRules();
  Object.assign(app.env, env);
  await app.run('git', ['init', '--quiet']);
  assert.equal((await app.cora(['init', '--agent', 'claude'])).code, 0);
  return Object.assign(app, { hooks: JSON.parse(app.read('.claude/settings.json')).hooks });
}

/** Node cannot read a child's CPU time, and bash can. */
async function cpuTime(app, command, payload, env) {
  const timed = ['-c', 'TIMEFORMAT="%3U %3S"; time /bin/sh -c "$0"', command];
  const options = { input: JSON.stringify(payload), env: { CLAUDE_PROJECT_DIR: app.root, ...env } };
  const { stdout, stderr } = await app.run('bash', timed, options);
  assert.doesNotMatch(stdout, /systemMessage/, 'a warning means that the hook did not do its usual work');
  const [user, system] = stderr.trim().split(' ').map(Number);
  return (user + system) * 1000;
}

async function peakMegabytes(app, command, payload) {
  const report = `require('fs').writeFileSync('peak', String(process.resourceUsage().maxRSS))`;
  app.write('peak.cjs', `process.on('exit', () => ${report});`);
  await cpuTime(app, command, payload, { NODE_OPTIONS: '--require ./peak.cjs' });
  return Number(app.read('peak')) / 1024;
}

const padding = 'x'.repeat(1500);
const smallEdit = (app) => edit(app.path('src/List.tsx'), '<ul>', `<ul title="${padding}">`);
const listing = shell(`npm test -- --grep ${padding}`);

/** Each gives the event to measure, after sending what comes before it in a turn. */
const EVENTS = {
  'Before an edit': (session, app) => session.before(smallEdit(app)),
  'After an edit': (session, app) => session.after(smallEdit(app)),
  'Before a shell command': (session) => session.before(listing),
  'After a shell command': (session) => session.after(listing),
  'Stop, asking for the fixer': async (session, app) => {
    await session.send(session.prompt('Go on.'));
    await session.send(session.after(smallEdit(app)));
    return session.stop(padding);
  },
};
const largeWrite = (session, app) => session.before(write(app.path('src/List.tsx'), component(200_000)));

async function measure(work, target, app, nextEvent) {
  const session = claudeSession(app);
  await session.send(session.prompt('Restyle the lists.'));
  for (let file = 0; file < 10; file++) await session.send(session.after(write(app.path(`src/${file}.tsx`), ROW)));

  let event = await nextEvent(session, app);
  const { command } = app.hooks[event.hook_event_name][0].hooks[0];
  const cora = async () => cpuTime(app, command, (event = await nextEvent(session, app)));
  printRatio(work, target, await compare(PAIRS, cora, () => cpuTime(empty, command, event)));

  const extra = [];
  for (let run = 0; run < 3; run++) {
    event = await nextEvent(session, app);
    extra.push((await peakMegabytes(app, command, event)) - (await peakMegabytes(empty, command, event)));
  }
  return median(extra);
}

/** Turns of 100 events over 300 files: edits, shell commands, and a fixer that scans and verifies. */
async function longSession(app, length) {
  const { hook } = await importBundle('index');
  const session = claudeSession(app);
  const result = JSON.stringify({ pages: [{ route: '/', status: 'scanned' }], issue: 'a', outcome: 'fixed' });
  for (let turn = 0; turn < length / 100; turn++) {
    const fixer = session.fixer();
    const events = [
      session.prompt('Go on.'),
      ...Array.from({ length: 70 }, (_, at) => session.after(write(app.path(`src/${(turn * 7 + at) % 300}.tsx`), ROW))),
      ...Array.from({ length: 20 }, () => session.after(listing)),
      session.stop(),
      fixer.start(),
      ...Array.from({ length: 5 }, () => fixer.after(coraTool('verify_fix', {}), result)),
      fixer.stop(),
      session.stop(),
    ];
    for (const event of events) await hook(event, { root: app.root });
  }
  return session;
}

async function measureLongSession() {
  const app = await wiredProject();
  const { command } = app.hooks.PostToolUse[0].hooks[0];
  const [long, fresh] = [await longSession(app, 10_000), claudeSession(app)];
  await fresh.send(fresh.prompt('Go on.'));
  const edited = (session) => () => cpuTime(app, command, session.after(smallEdit(app)));
  printRatio('After 10,000 events, over a new session', 1.15, await compare(PAIRS, edited(long), edited(fresh)));
}

/** `regex-lite` searches a text in ASCII, and the `regex` crate in tools.wasm any other. */
async function measurePattern() {
  const app = await wiredProject({ 'cora.config.json': { checks: { signed: { kind: 'write', require: 'by \\w+' } } } });
  const [session, { command }] = [claudeSession(app), app.hooks.PreToolUse[0].hooks[0]];
  const signed = (name) => () =>
    cpuTime(app, command, session.before(write(app.path('a.txt'), `${padding} by ${name}`)));
  printRatio('A pattern with regex, over regex-lite', 2, await compare(PAIRS, signed('Zoë'), signed('Zoe')));
}

const issuer = await startIssuer();
// With the config that `init` writes, Stop scans, which `scan.mjs` measures.
const plain = await wiredProject({ 'cora.config.json': {} });
const scripted = await wiredProject({ 'cora.config.ts': `export default { baseUrl: 'http://localhost:5173' };` });
const checked = await wiredProject({ 'cora.config.json': { presets: ['cortex'] } });
const account = await wiredProject({}, { CORA_ISSUER: issuer.url, CORA_TOKEN: await issuer.token() });

console.log(`\nThe hook: CPU time over an empty Node script's; median and quartiles of ${PAIRS} alternating pairs`);
const megabytes = [];
for (const [work, nextEvent] of Object.entries(EVENTS)) megabytes.push(await measure(work, 1.5, plain, nextEvent));
for (const work of ['Before an edit', 'After an edit']) {
  megabytes.push(await measure(`${work}, with cora.config.ts`, 1.5, scripted, EVENTS[work]));
  megabytes.push(await measure(`${work}, with an account`, 1.5, account, EVENTS[work]));
  // The project has no tsconfig.json, so no command runs.
  megabytes.push(await measure(`${work}, with the cortex preset`, 1.5, checked, EVENTS[work]));
}
megabytes.push(await measure('Before a 200 KB Write', 1.8, plain, largeWrite));
issuer.close();
await measureLongSession();
await measurePattern();

const matchers = ['PreToolUse', 'PostToolUse'].flatMap((event) => plain.hooks[event].map(({ matcher }) => matcher));
const isMatched = (tool) => matchers.some((matcher) => new RegExp(matcher ?? '').test(tool));
const starting = ['Read', 'Grep', 'Glob', 'WebFetch', 'TodoWrite'].filter(isMatched);
console.log(`Reads and searches that start a process: ${starting.join(', ') || 'none'}`);
console.log(`Peak memory over the empty script's: at most ${Math.max(...megabytes).toFixed(1)} MB (target 15)`);
