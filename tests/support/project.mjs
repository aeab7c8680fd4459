import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

import { QUICK_BROWSER } from './installed-browser.mjs';
import { BIN, execute, PACKAGE, REPOSITORY } from './package.mjs';
import { PLAIN_RULES } from './rules.mjs';
import { runWarm } from './warm-cli.mjs';

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'cora-test-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

/**
 * A scratch project with a scratch home, whose user config sets `PLAIN_RULES` and turns `explore` off. A file's content is text, bytes, or a
 * value to save as JSON.
 */
export function project(files = {}) {
  const folder = fs.mkdtempSync(join(scratch, 'p'));
  const [root, home] = [join(folder, 'app'), join(folder, 'home')];
  fs.mkdirSync(root);
  fs.mkdirSync(home);

  const self = {
    root,
    home,
    env: { HOME: home, ...(QUICK_BROWSER && { CORA_BROWSER: QUICK_BROWSER }) },
    path: (file) => join(root, file),
    exists: (file) => fs.existsSync(self.path(file)),
    read: (file) => fs.readFileSync(self.path(file), 'utf8'),
    write(file, content) {
      const raw = typeof content === 'string' || content instanceof Uint8Array;
      fs.mkdirSync(dirname(self.path(file)), { recursive: true });
      fs.writeFileSync(self.path(file), raw ? content : `${JSON.stringify(content, null, 2)}\n`);
    },
    link(file, target) {
      fs.mkdirSync(dirname(self.path(file)), { recursive: true });
      fs.symlinkSync(target, self.path(file));
    },
    run: (program, args, { env, ...options } = {}) =>
      execute(program, args, { cwd: root, ...options, env: { ...self.env, ...env } }),
    cora: (args, options) => self.run(process.execPath, [BIN, ...args], options),

    /** Like `cora`, in a process that earlier commands have used. Not for the hook, or for tests of the process itself. */
    coraWarm: (args, { cwd = root, env } = {}) => runWarm(args, { cwd, env: { ...self.env, ...env } }),

    /** Leaves CORA to find the browser, as on a user's machine. */
    useInstalledBrowser() {
      if (!process.env.CORA_BROWSER) delete self.env.CORA_BROWSER;
      return self;
    },

    usePlainRules: () => self.write('../home/.config/cora/config.json', { rules: PLAIN_RULES, explore: false }),

    /** Leaves the home with no user config, so that the rules are those that a user gets. */
    useDefaultRules() {
      fs.rmSync(join(home, '.config'), { recursive: true });
      return self;
    },

    /** Makes CORA a dependency, as npm would. */
    installCora() {
      self.link('node_modules/@vispero/cora', PACKAGE);
      self.link('node_modules/.bin/cora', BIN);
      return self;
    },

    /** Links the packages that a folder of this repository has installed. Caches stay the project's own. */
    usePackagesOf(owner) {
      const modules = join(REPOSITORY, owner, 'node_modules');
      const packages = fs.readdirSync(modules).filter((name) => !name.startsWith('.'));
      const programs = fs.readdirSync(join(modules, '.bin')).map((name) => `.bin/${name}`);
      for (const name of [...packages, ...programs]) self.link(`node_modules/${name}`, join(modules, name));
      return self;
    },
  };
  self.usePlainRules();
  for (const [file, content] of Object.entries(files)) self.write(file, content);
  return self;
}
