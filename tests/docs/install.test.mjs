// Follows the table of docs/install.md: one person commits the tarball, and another installs in a clone.
import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { basename, delimiter } from 'node:path';

import { packaged } from '../setup/support.mjs';
import { project } from '../support/project.mjs';
import { slowTest } from '../support/slow.mjs';
import { tarball } from '../support/tarball.mjs';
import { page, spansOf } from './manual.mjs';
import { INSTALL_ENV, terminal } from './terminal.mjs';

const PATH = [packaged('setup', '.bin'), process.env.PATH].join(delimiter);

function typist(person) {
  const type = terminal(person.root, { ...person.env, PATH });
  // Caches of their own, so that the tarball can only come from the repository.
  const caches = { npm_config_store_dir: person.path('../store'), YARN_GLOBAL_FOLDER: person.path('../yarn') };
  const installing = { ...INSTALL_ENV, ...caches, PATH, YARN_ENABLE_TELEMETRY: '0' };
  return async (command) => {
    const { code, stdout, stderr } = await type(command, command.startsWith('git ') || installing);
    assert.equal(code, 0, `$ ${command}\n${stdout}${stderr}`);
    return stdout;
  };
}

for (const [manager, ...cells] of page('docs/install.md').table('Package manager')) {
  const [add, install, cora] = cells.flatMap(spansOf);

  slowTest(`with ${manager}, a committed tarball installs in a colleague's clone`, async () => {
    const first = project({
      'package.json': { name: 'app', private: true },
      '.gitignore': 'node_modules\n.yarn\n',
      ...(manager === 'Yarn' && { '.yarnrc.yml': 'nodeLinker: node-modules\n' }),
    });
    const packed = await tarball();
    cpSync(packed, first.path(`vendor/${basename(packed)}`));
    const commit = 'git -c user.name=test -c user.email=test@localhost commit --message CORA';
    for (const command of [add, 'git init', 'git add .', commit]) await typist(first)(command);
    assert.match(JSON.parse(first.read('package.json')).devDependencies['@vispero/cora'], /^file:(\.\/)?vendor\//);

    const colleague = project();
    const type = typist(colleague);
    await type(`git clone "${first.root}" .`);
    rmSync(first.root, { recursive: true });
    await type(install);
    assert.doesNotMatch(await type(`${cora} init --agent claude --workflow`), /Warning/);
    assert.ok(colleague.read('.github/workflows/cora.yml').includes(`run: ${install}\n`));
    assert.ok(colleague.exists('node_modules/.bin/cora'));
  });
}
