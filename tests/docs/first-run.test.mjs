// Follows docs/first-run.md: its `console` blocks are commands with their output, and its `jsx` blocks are files.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { basename } from 'node:path';

import { connect } from '../support/mcp.mjs';
import { project } from '../support/project.mjs';
import { freePort } from '../support/shop.mjs';
import { slowTest } from '../support/slow.mjs';
import { tarball } from '../support/tarball.mjs';
import { files, page, read, spansOf } from './manual.mjs';
import { INSTALL_ENV, terminal } from './terminal.mjs';

const { blocks, table } = page('docs/first-run.md');

/** `…` stands for any text. */
function assertShows(actual, shown, message) {
  const parts = shown
    .trim()
    .split(/\s*…\s*/)
    .map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  assert.match(actual.trim(), new RegExp(`^${parts.join('[^]*')}$`), message);
}

slowTest('the first run goes as the manual prints it', async (t) => {
  const reader = project(Object.fromEntries(files('examples/shop').map((file) => [`cora/${file}`, read(file)])));
  const packed = await tarball();
  cpSync(packed, reader.path(`cora/${basename(packed)}`));

  // The example's own port may be taken, and `cora report` is to open no window.
  const port = await freePort();
  const env = {
    ...reader.useDefaultRules().env,
    CORA_BASE_URL: `http://127.0.0.1:${port}`,
    CORA_SERVER_COMMAND: `npm run dev -- --host 127.0.0.1 --port ${port} --strictPort`,
    BROWSER: 'true',
    npm_config_update_notifier: 'false',
  };
  const type = terminal(reader.root, env);

  for (const { language, code } of blocks) {
    if (language === 'jsx') {
      reader.write(`shop/${/^\/\/ (.+)/.exec(code)[1]}`, code);
      continue;
    }
    assert.equal(language, 'console');
    for (const [, command, shown] of code.matchAll(/^\$ (.+)\n((?:(?!\$ ).*\n)*)/gm)) {
      const { code, stdout, stderr } = await type(command, command.startsWith('npm install') && INSTALL_ENV);
      const told = `$ ${command}\n${stdout}${stderr}`;
      assert.equal(code, /^\d+ new issue/m.test(shown) ? 1 : 0, told);
      assertShows(stdout, shown, told);
    }
  }

  const [bug] = blocks.filter(({ language }) => language === 'jsx');
  const cart = 'shop/src/Cart.jsx';
  reader.write(cart, bug.code);
  const fixer = await connect({ root: reader.path('shop'), env });
  t.after(fixer.close);
  const { issues } = await fixer.scan({ files: ['src/Cart.jsx'] });
  assert.equal(issues.length, 1);
  for (const [edit, verdict, reason] of table("The fixer's edit")) {
    reader.write(cart, bug.code.replace(/<div.*/, spansOf(edit)[0]));
    const answer = await fixer.verify(issues[0].id);
    assert.equal(answer.outcome, spansOf(verdict)[0], answer.reason);
    assertShows(answer.reason, `${reason}…`);
  }
});
