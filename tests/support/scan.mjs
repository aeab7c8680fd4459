import { importBundle } from './package.mjs';

/**
 * The result of `cora scan --format json`, from the package's export. That spares the start of Node, Playwright and the
 * wasm. It lends this process the project's variables, so only one may run at a time.
 */
export async function scanHere(app, options) {
  const { scan } = await importBundle('index');
  const lent = { XDG_CONFIG_HOME: '', ...app.env };
  const own = Object.keys(lent).map((name) => [name, process.env[name]]);
  Object.assign(process.env, lent);
  try {
    return JSON.parse(JSON.stringify(await scan({ root: app.root, ...options })));
  } finally {
    for (const [name, value] of own) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  }
}
