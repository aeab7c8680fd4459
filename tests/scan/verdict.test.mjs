import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { connect } from '../support/mcp.mjs';
import { project } from '../support/project.mjs';
import { serveShop } from './fixes.mjs';

const { baseUrl, routes, show } = await serveShop();
const config = { baseUrl, targets: ['/'] };
const app = project({ 'cora.config.json': config });
const server = await connect(app);
after(server.close);

async function issueOn(body, rule, run) {
  show(body);
  const { issues } = await server.scan({ run });
  return issues.find((issue) => issue.rule === `axe/${rule}`).id;
}

test('a scan in between does not make it forget what the element was', async () => {
  const run = 'between';
  const id = await issueOn('<button></button>', 'button-name', run);
  show('<button tabindex="-1"></button>');
  assert.equal((await server.scan({ run })).issues[0].id, id);
  show('<button tabindex="-1">Save</button>');
  assert.deepEqual((await server.scan({ run })).issues, []);
  assert.match((await server.verify(id, { run })).reason, /no longer be operated/);
});

test('a rule switched off, an ignored element and a page that no longer loads are no fixes', async (t) => {
  t.after(() => app.write('cora.config.json', config));
  const run = 'silenced';
  const id = await issueOn('<button></button>', 'button-name', run);

  app.write('cora.config.json', { ...config, rules: { 'axe/button-name': 'off' } });
  assert.match((await server.verify(id, { run })).reason, /switches axe\/button-name off/);
  app.write('cora.config.json', { ...config, ignore: ['button'] });
  assert.match((await server.verify(id, { run })).reason, /`ignore`/);

  app.write('cora.config.json', config);
  delete routes['/'];
  const verdict = await server.verify(id, { run });
  assert.equal(verdict.pages[0].status, 'not-scanned');
  assert.match(verdict.reason, /was not scanned.*404/);
});

test('an opt-in rule whose line is deleted has not passed', async (t) => {
  t.after(() => (app.usePlainRules(), app.write('cora.config.json', config)));
  const run = 'opt-in';
  const withRules = (rules) => app.write('cora.config.json', { ...config, rules: { 'cora/*': 'off', ...rules } });
  app.useDefaultRules();
  withRules({ 'axe/color-contrast-enhanced': 'error' });
  const id = await issueOn('<p style="color:#666">Tea</p>', 'color-contrast-enhanced', run);
  withRules({});
  const { outcome, reason } = await server.verify(id, { run });
  assert.equal(outcome, 'not-fixed');
  assert.match(reason, /switches axe\/color-contrast-enhanced off/);
});

test("the fixer's own steps are replayed", async () => {
  const dialog = (content) =>
    `<button id="open" onclick="d.showModal()">Edit</button><dialog id="d">${content}</dialog>`;
  const run = 'steps';
  show(dialog('<button></button>'));
  assert.deepEqual((await server.scan({ run })).issues, []);
  const { issues } = await server.scan({ run, pages: [{ path: '/', name: 'edit', steps: [{ click: '#open' }] }] });
  assert.match((await server.verify(issues[0].id, { run })).reason, /still fails/);
  show(dialog('<button>Close</button>'));
  const verdict = await server.verify(issues[0].id, { run });
  assert.equal(verdict.outcome, 'fixed');
  assert.deepEqual(verdict.pages, [{ route: '/', name: 'edit', status: 'scanned' }]);
});
