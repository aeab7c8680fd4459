// `cora scan --changed` with a real git, Vite and browser. `tests/core/app/changed.rs` judges many more edits.
import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { project } from '../support/project.mjs';
import { scanHere } from '../support/scan.mjs';
import { freePort } from '../support/shop.mjs';
import { slowTest } from '../support/slow.mjs';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
const NAMELESS = '<button style={{ width: 40, height: 40 }} />';

async function git(app, ...args) {
  const { code, stdout, stderr } = await app.run('git', [...IDENTITY, ...args]);
  assert.equal(code, 0, stderr);
  return stdout.trim();
}

async function commit(app) {
  await git(app, 'add', '-A');
  await git(app, 'commit', '--allow-empty', '-m', 'Change');
}

async function repository(app) {
  await git(app, 'init', '-b', 'main');
  await commit(app);
  return app;
}

/** Its server fails, so a scan of it passes only if it starts none. */
const withoutServer = (files) => project({ 'cora.config.json': { server: { command: 'exit 1' } }, ...files });

async function changed(app, args = [], options = {}) {
  const { code, stdout, stderr } = await app.coraWarm(['scan', '--format', 'json', '--changed', ...args], options);
  return { code, stderr, ...(stdout && JSON.parse(stdout)) };
}

async function assertRefused(app, args, message, options) {
  const { code, stderr } = await changed(app, args, options);
  assert.equal(code, 2);
  assert.match(stderr, message);
}

const view = (name, body = '', head = '') =>
  `${head}\nexport default function ${name}() {\n  return <section><h1>${name}</h1>${body}</section>;\n}\n`;

function table(count, more = '') {
  const numbers = [...Array(count).keys()];
  return `import { BrowserRouter, Route, Routes } from 'react-router-dom';
    ${numbers.map((at) => `import Page${at} from './pages/Page${at}';`).join('\n')}
    export default function App() {
      return <BrowserRouter><main><Routes>
        ${numbers.map((at) => `<Route path="/${at ? `p${at}` : ''}" element={<Page${at} />} />`).join('\n')}${more}
      </Routes></main></BrowserRouter>;
    }`;
}

async function viteApp(count, files = {}, config = {}) {
  const port = await freePort();
  const server = { command: `vite --host 127.0.0.1 --port ${port} --strictPort` };
  const pages = [...Array(count).keys()].map((at) => [`src/pages/Page${at}.jsx`, view(`Page${at}`)]);
  return project({
    'package.json': { type: 'module' },
    '.gitignore': 'node_modules\n',
    'cora.config.json': { baseUrl: `http://127.0.0.1:${port}`, server, ...config },
    'vite.config.js': `import react from '@vitejs/plugin-react'; export default { plugins: [react()] };`,
    'index.html': `<!doctype html><html lang="en"><title>Shop</title><div id="app"></div><script type="module" src="/src/main.jsx"></script></html>`,
    'src/main.jsx': `import { createRoot } from 'react-dom/client'; import App from './App';
      createRoot(document.getElementById('app')).render(<App />);`,
    'src/App.jsx': table(count),
    ...Object.fromEntries(pages),
    ...files,
  }).usePackagesOf('tests/packages/sources');
}

const routes = ({ pages }) => pages.map(({ route }) => route).sort();
const newIssues = ({ issues }) =>
  issues.filter((issue) => !issue.baseline).map(({ rule, source }) => `${rule} ${source}`);

slowTest('on a 30-page app, a change to one page scans that page alone', async () => {
  const app = await repository(await viteApp(30, { 'src/pages/Page3.jsx': view('Page3', NAMELESS) }));
  app.write('src/pages/Page17.jsx', view('Page17', NAMELESS));
  const result = await scanHere(app, { changed: true });
  assert.deepEqual([result.exitCode, routes(result)], [1, ['/p17']]);
  assert.deepEqual(newIssues(result), ['axe/button-name src/pages/Page17.jsx:3']);
  assert.match(result.coverage.summary, /^Coverage: 1 of 30 routes, for the changes since main;/);
  assert.match(result.notes[0], /^1 file changed since the merge base with main \(\w{7}\): src\/pages\/Page17.jsx\.$/);
});

test('with no change it starts nothing, and its shards merge', async () => {
  const app = await repository(withoutServer());
  for (const index of [1, 2]) {
    app.write(`${index}.json`, '');
    app.write(
      `${index}.json`,
      (await app.coraWarm(['scan', '--changed', '--shard', `${index}/2`, '--format', 'json'])).stdout,
    );
  }
  const { code, stdout } = await app.coraWarm(['merge', '1.json', '2.json']);
  assert.equal(code, 0);
  assert.match(stdout, /Nothing has changed since the merge base with main \(\w{7}\), so nothing was scanned\./);

  app.write('README.md', 'New');
  app.write('2.json', (await app.coraWarm(['scan', '--changed', '--shard', '2/2', '--format', 'json'])).stdout);
  assert.equal((await app.coraWarm(['merge', '1.json', '2.json'])).code, 2);
});

test('it lists what differs from the merge base, however it is named and wherever the project lies', async () => {
  const docs = ['moved', 'unstaged', 'theirs'].map((name) => [`web/docs/${name}.md`, name]);
  const app = await repository(
    project({ 'web/cora.config.json': {}, '.gitignore': 'ignored*', ...Object.fromEntries(docs) }),
  );
  await git(app, 'branch', 'work');
  app.write('web/docs/theirs.md', 'Later, on main');
  await commit(app);
  await git(app, 'switch', 'work');
  await git(app, 'mv', 'web/docs/moved.md', 'web/docs/né "w".md');
  await commit(app);
  app.write('README.md', 'Staged');
  await git(app, 'add', '-A');
  for (const file of ['web/docs/unstaged.md', 'web/docs/-line\nbreak.md', 'web/ignored.jsx']) app.write(file, 'New');
  const { code, coverage, pages, notes } = await changed(app, [], { cwd: app.path('web') });
  assert.deepEqual([code, pages, coverage.changed.mergeBase], [0, [], await git(app, 'rev-parse', 'main~')]);
  const files = ['../README.md', 'docs/-line\\nbreak.md', 'docs/moved.md', 'docs/né "w".md', 'docs/unstaged.md'];
  assert.deepEqual(coverage.changed.files, files);
  assert.match(notes[0], /^5 files changed .* so nothing was scanned\.$/);
});

test("the default is the remote's default branch, and a clone that cannot compare says what to do", async () => {
  const origin = await repository(withoutServer());
  await git(origin, 'branch', 'trunk');
  await git(origin, 'switch', '-c', 'work');
  await commit(origin);
  await git(origin, 'switch', 'trunk');
  const clone = async (...args) => {
    const app = project();
    await git(app, 'clone', '--branch', 'work', ...args, `file://${origin.root}`, '.');
    return app;
  };
  const whole = await clone();
  assert.equal((await changed(whole)).coverage.changed.ref, 'origin/trunk');
  await git(whole, 'remote', 'set-head', 'origin', '--delete');
  assert.equal((await changed(whole)).coverage.changed.ref, 'origin/main');
  await assertRefused(whole, ['trunk'], /none named "trunk"\. Pass origin\/trunk\./);

  const shallow = await clone('--depth', '1');
  await assertRefused(shallow, [], /cannot find the default branch of origin.*fetch-depth: 0/);
  await git(shallow, 'fetch', '--depth', '1', 'origin', 'main:refs/remotes/origin/main');
  await assertRefused(shallow, [], /too shallow to compare with origin\/main\. Run `git fetch --unshallow`/);
});

test("the empty `.git` that Codex's sandbox leaves makes no repository, and ends none", async () => {
  const bare = withoutServer();
  mkdirSync(bare.path('../.git'));
  await assertRefused(bare, [], /needs a git repository/);

  const app = await repository(withoutServer({ 'docs/a.md': '' }));
  mkdirSync(app.path('docs/.git'));
  app.write('cora.config.json', '{ "server": 1 }');
  await assertRefused(app, [], /cora\.config\.json/, { cwd: app.path('docs') });
});

test('bad input exits 2 with its cause', async () => {
  await assertRefused(withoutServer(), [], /needs a git repository/);
  const app = await repository(withoutServer({ '.gitignore': 'copy', 'copy/cora.config.json': {} }));
  await assertRefused(app, ['mian'], /none named "mian"\. Check its spelling/);
  await assertRefused(app, [''], /none named ""/);
  await assertRefused(app, ['--changed=--output=written'], /none named "--output=written"/);
  await assertRefused(app, ['/orders'], /chooses the pages itself/);
  await assertRefused(app, ['main', '/orders'], /chooses the pages itself/);
  await assertRefused(app, [], /git ignores this project/, { cwd: app.path('copy') });
  await assertRefused(app, [], /needs git, which did not start/, { env: { PATH: join(app.home, 'bin') } });
});

const opener = (part) => `import { useState } from 'react'; import ${part} from './${part}';
  export default function More() {
    const [open, setOpen] = useState(false);
    return <div><button onClick={() => setOpen(true)}>More</button>{open && <${part} />}</div>;
  }`;
const uses = (name, part) => view(name, `<${part} />`, `import ${part} from '../${part}';`);
const SHOP = {
  'src/pages/Page0.jsx': view('Page0', '<a href="/orders/7">Order 7</a>', `import '../site.css';`),
  'src/pages/Page1.jsx': uses('Page1', 'Card'),
  'src/pages/Page2.jsx': uses('Page2', 'More'),
  'src/pages/Page3.jsx': view(
    'Page3',
    '<button style={{ width: 40, height: 40 }}>{label}</button>',
    `import { label } from '../label';`,
  ),
  'src/App.jsx': `import Order from './Order';\n${table(4, '<Route path="/orders/:id" element={<Order />} />')}`,
  'src/Order.jsx': view('Order'),
  'src/More.jsx': opener('Card'),
  'src/Card.jsx': `export default function Card() { return <p className="note">Fresh</p>; }`,
  'src/Unrouted.jsx': view('Unrouted', NAMELESS),
  'src/label.js': `export const label = 'Pay';`,
  'src/site.css': '.note { color: #bbb }\n.note { color: #000 }',
  'src/pages/dark.css': 'h1 { color: #000 }',
};
const replace = (app, file, old, text) => app.write(file, app.read(file).replace(old, text));
/** Each brings a new issue, and gives the pages to check where those are not all. */
const EDITS = {
  'a component, only where a click shows it'(app, fault) {
    replace(app, 'src/Card.jsx', 'Fresh', `Fresh{location.pathname === '/p2' && ${fault}}`);
    return ['/p1', '/p2'];
  },
  'the view of a dynamic route'(app, fault) {
    app.write('src/Order.jsx', view('Order', fault));
    return ['/orders/7'];
  },
  'a style sheet': (app) => replace(app, 'src/site.css', '#000', '#ccc'),
  'a helper': (app) => replace(app, 'src/label.js', 'Pay', ''),
  'a route'(app) {
    replace(app, 'src/App.jsx', '</Routes>', '<Route path="/new" element={<Unrouted />} /></Routes>');
    replace(app, 'src/App.jsx', 'import', `import Unrouted from './Unrouted';\nimport`);
  },
  'a deletion'(app) {
    rmSync(app.path('src/site.css'));
    replace(app, 'src/pages/Page0.jsx', '../site.css', './dark.css');
    replace(app, 'src/pages/dark.css', '#000', '#ccc');
  },
  'a rename'(app, fault) {
    renameSync(app.path('src/Order.jsx'), app.path('src/Receipt.jsx'));
    replace(app, 'src/Receipt.jsx', '</section>', `${fault}</section>`);
    replace(app, 'src/App.jsx', './Order', './Receipt');
  },
};
const FAULTS = [NAMELESS, '<input />', '<img src="data:," width="9" height="9" />'];

for (const [index, [name, edit]] of Object.entries(EDITS).entries()) {
  (index === 0 ? test : slowTest)(`after an edit of ${name}, it reports what a whole scan does`, async () => {
    const app = await repository(await viteApp(4, SHOP, { explore: true }));
    const chosen = edit(app, FAULTS[index % FAULTS.length]);
    const [ofChanges, whole] = [await scanHere(app, { changed: 'main' }), await scanHere(app)];
    assert.notDeepEqual(newIssues(whole), []);
    assert.deepEqual(newIssues(ofChanges), newIssues(whole));
    assert.deepEqual(routes(ofChanges), chosen ?? routes(whole));
    assert.equal(ofChanges.coverage.changed.widened.length > 0, !chosen);
  });
}

slowTest('shards of targets share out the chosen pages, and one with none passes', async () => {
  const targets = [
    '/',
    '/p1',
    { path: '/p2', steps: [{ click: 'button' }] },
    { path: '/p3', steps: [{ click: 'button' }] },
  ];
  const app = await repository(await viteApp(4, SHOP, { targets }));
  replace(app, 'src/Card.jsx', 'Fresh', NAMELESS);
  const shards = [];
  for (const index of [1, 2, 3]) {
    shards.push(await scanHere(app, { changed: true, shard: { index, count: 3 } }));
    app.write(`${index}.json`, shards.at(-1));
  }
  assert.deepEqual(shards.map(routes), [[], ['/p1'], ['/p2']]);
  assert.equal(shards[0].exitCode, 0);
  const merged = JSON.parse((await app.coraWarm(['merge', '--format', 'json', '1.json', '2.json', '3.json'])).stdout);
  assert.deepEqual(
    [merged.exitCode, routes(merged), merged.coverage.changed.files],
    [1, ['/p1', '/p2'], ['src/Card.jsx']],
  );
});
