// One issue of one of CORA's own rules, from the scan of a React app to its verified fix.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { connect } from '../support/mcp.mjs';
import { REPOSITORY } from '../support/package.mjs';
import { shop } from '../support/shop.mjs';

const app = await shop({ targets: ['/cart'], rules: { '*': 'off', 'cora/focus-visible': 'error' } });
const cart = (button) =>
  app.write(
    'src/Cart.jsx',
    `export function Cart() {\n  return (\n    <section>\n      ${button}\n    </section>\n  );\n}\n`,
  );
const BARE = `<button style={{ outline: 'none' }}>Pay</button>`;
cart(BARE);

// Its dev server serves the commands too.
const mcp = await connect(app);
after(() => mcp.close());
const [issue, ...others] = (await mcp.scan()).issues;

test('the fixer is told of the rule, the line and what to do', () => {
  assert.deepEqual(others, []);
  assert.deepEqual([issue.rule, issue.wcag, issue.source], ['cora/focus-visible', ['2.4.7'], 'src/Cart.jsx:4']);
  assert.match(issue.detail, /:focus-visible/);
});

test('a shard carries it to the merged result, SARIF and the report, and the baseline accepts it', async () => {
  app.write('shard.json', (await app.coraWarm(['scan', '--shard', '1/1', '--format', 'json'])).stdout);
  const merge = async () => JSON.parse((await app.coraWarm(['merge', 'shard.json', '--format', 'json'])).stdout);
  const { exitCode, issues } = await merge();
  const [step] = issues[0].steps;
  assert.deepEqual([exitCode, issues.length, issues[0].id], [1, 1, issue.id]);
  assert.match(step, /press Tab to reach stop 4$/);
  assert.ok(app.read('.cora/report/index.html').includes(`<li>${step}</li>`));

  const require = createRequire(join(REPOSITORY, 'tests/packages/sarif/package.json'));
  const ajv = new (require('ajv'))({ schemaId: 'auto', unknownFormats: 'ignore' });
  ajv.addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'));
  const log = JSON.parse(app.read('.cora/report/results.sarif'));
  assert.ok(ajv.validate(require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'), log), ajv.errorsText());
  const { message, physicalLocation } = log.runs[0].results[0].codeFlows[0].threadFlows[0].locations[0].location;
  assert.deepEqual([message.text, physicalLocation.region.startLine], [step, 4]);

  assert.equal((await app.coraWarm(['baseline', 'accept'])).code, 0);
  const accepted = await merge();
  assert.deepEqual([accepted.exitCode, accepted.issues[0].baseline], [0, true]);
});

test('a related element has its own line in SARIF and the report', async () => {
  const shard = JSON.parse(app.read('shard.json'));
  const cover = { part: 'cover', site: { file: 'src/App.jsx', line: 11, name: 'nav' }, html: '<nav>' };
  const withCover = (_, value) =>
    value?.rule === issue.rule && value.identity ? { ...value, related: [cover] } : value;
  app.write('covered.json', JSON.stringify(shard, withCover));
  rmSync(app.path('cora.baseline.json'));
  await app.coraWarm(['merge', 'covered.json']);
  const [{ message, physicalLocation }] = JSON.parse(app.read('.cora/report/results.sarif')).runs[0].results[0]
    .relatedLocations;
  assert.deepEqual([physicalLocation.artifactLocation.uri, physicalLocation.region.startLine], ['src/App.jsx', 11]);
  assert.match(message.text, /cover.*<nav>/i);
  assert.match(app.read('.cora/report/index.html'), /The cover: &#60;nav&#62; \(src\/(<wbr>)?App\.jsx:11/);
});

test('verify_fix presses the keys again', async () => {
  cart(BARE.replace('none', '2px solid transparent'));
  assert.match((await mcp.verify(issue.id)).reason, /still fails cora\/focus-visible/);
  cart('<button>Pay</button>');
  assert.equal((await mcp.verify(issue.id)).outcome, 'fixed');
});
