import { spawn } from 'node:child_process';
import { once } from 'node:events';

import { submitForms } from '../support/issuer.mjs';
import { BIN } from '../support/package.mjs';
import { project } from '../support/project.mjs';

export const CREDENTIALS = '../home/.config/cora/credentials.json';

export const projectOf = (issuer) => project({ 'cora.config.json': { account: { issuer: issuer.url } } });

/** Runs `cora auth login`, and answers the issuer's forms at the address that it prints. */
export async function login(app, fields = { login: 'tester', password: 'any' }) {
  const child = spawn(process.execPath, [BIN, 'auth', 'login'], { cwd: app.root, env: app.env });
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  await Promise.race([once(child.stdout, 'data'), closed]);
  const address = /^Open (\S+)/.exec(output)?.[1];
  if (address) await submitForms(address, fields);
  const [code] = await closed;
  return { code, output };
}

export const storedAccount = (app) => JSON.parse(app.read(CREDENTIALS)).accounts[0];

/** Leaves the credentials as they are once their token's time has passed. */
export async function expire(app, issuer) {
  const account = { ...storedAccount(app), token: await issuer.token({ exp: 1 }) };
  app.write(CREDENTIALS, { version: 1, accounts: [account] });
}
