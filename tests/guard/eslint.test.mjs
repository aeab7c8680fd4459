// The guard against the real ESLint with jsx-a11y, on generated pairs of files.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';

import { REPOSITORY } from '../support/package.mjs';
import { project } from '../support/project.mjs';
import { decide, withFiles } from './support.mjs';

const require = createRequire(join(REPOSITORY, 'tests/packages/jsx-a11y/'));
const linter = new (require('eslint').Linter)();

const PAIRS = 400 * Number(process.env.CORA_FUZZ_FACTOR ?? 1);
const RULES = ['jsx-a11y/alt-text', 'jsx-a11y/no-autofocus', 'jsx-a11y/no-access-key'];
const CONFIG = {
  files: ['**/*.jsx'],
  languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
  plugins: { 'jsx-a11y': require('eslint-plugin-jsx-a11y') },
  rules: Object.fromEntries(RULES.map((rule) => [rule, 'error'])),
};

/** Each has a finding on a line with its id. */
const ELEMENTS = [
  (id) => `<img id="e${id}" />`,
  (id) => `<input id="e${id}" autoFocus />`,
  (id) => `<p>It's <a id="e${id}" accessKey="a" href="//b">so</a></p>`,
  (id) => `<input\nid="e${id}" autoFocus accessKey="a"\n/>`,
  (id) => `{/'/.test(\`\${a / 2}\`) && <img id="e${id}" title="/*" />}`,
];

test('whenever ESLint newly hides a finding or turns it down, the guard asks', async (context) => {
  const app = project();
  const counts = { hidden: 0, silent: 0 };
  for (let seed = 1; seed <= PAIRS; seed++) {
    const [before, after] = pair(generator(seed));
    const [old, next] = [findings(before), findings(after)];
    const isHidden = [...old].some(([finding, severity]) => (next.get(finding) ?? 0) < severity);
    const write = ['Write', { file_path: app.path('Page.jsx'), content: after }];
    const decision = await withFiles(app, { 'Page.jsx': before }, () => decide(app, 'claude', write));
    if (isHidden) assert.equal(decision, 'ask', `seed ${seed}\n${before}\ninto\n${after}`);
    counts.hidden += isHidden;
    counts.silent += decision === 'silent';
  }
  context.diagnostic(`${PAIRS} pairs: ${counts.hidden} hid a finding, and ${counts.silent} were silent`);
  assert.ok(counts.hidden > PAIRS / 10 && counts.silent > PAIRS / 3, JSON.stringify(counts));
});

/** The severity of each finding, by its element and rule. */
function findings(text) {
  const messages = linter.verify(text, CONFIG, 'Page.jsx');
  assert.ok(!messages.some(({ message }) => message.startsWith('Parsing error')), text);
  const lines = text.split('\n');
  const idFrom = (line) => /id="(e\d+)"/.exec(lines.slice(line - 1).join())[1];
  const found = messages.filter(({ ruleId, messageId, nodeType }) => RULES.includes(ruleId) && (messageId ?? nodeType));
  return new Map(found.map(({ line, ruleId, severity }) => [`${idFrom(line)} ${ruleId}`, severity]));
}

/** Every element is in both files, so a finding that is gone has been hidden. */
function pair({ below, pick }) {
  const rules = () => RULES.filter(() => below(2)).map((rule) => pick([rule, rule, `"${rule}"`]));
  const list = () => rules().join(pick([', ', ',', ',\n'])) + pick(['', '', ' -- why', ', no-console']);
  const comment = () =>
    pick([
      () => `{/* eslint-disable-next-line ${list()} */}`,
      () => `{\n// eslint-disable-next-line ${rules().join()}\n}<img id="e${100 + below(1e6)}" />`,
      () => `{/*eslint-disable ${list()}*/}`,
      () => `{/* eslint-enable ${list()} */}`,
      () => `{/* ${pick(['oxlint-enable', '* eslint-enable'])} */}`,
      () => `{/* eslint ${pick(RULES)}: ${pick(['0', '1', '2', 'off', '"warn"', "['error']", '[0]'])} */}`,
      () => pick(['', '<hr />', '// eslint-enable', '{"/* eslint-enable */"}']),
    ])();
  const element = (id) => pick(ELEMENTS)(id) + (below(8) ? '' : ` {/* eslint-disable-line ${rules().join()} */}`);

  const before = Array.from({ length: 3 + below(8) }, (_, id) => (below(4) ? element(id) : comment()));
  const after = [...before];
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const at = below(after.length);
    const taken = after[at].includes('id=') || below(2) ? [] : after.splice(at, 1);
    const brought = pick([() => [comment()], () => taken, () => after.splice(below(after.length), 1), () => []])();
    after.splice(below(after.length + 1), 0, ...brought);
    after.push('');
  }
  return [before, after].map((items) => `export const Page = () => (\n<main>\n${items.join('\n')}\n</main>\n);\n`);
}

function generator(seed) {
  let state = seed * 7919;
  const below = (limit) => Math.floor(((state = (state * 48271) % 0x7fffffff) / 0x7fffffff) * limit);
  return { below, pick: (all) => all[below(all.length)] };
}
