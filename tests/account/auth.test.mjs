import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { after, beforeEach, test } from 'node:test';

import { signingKey, startIssuer } from '../support/issuer.mjs';
import { project } from '../support/project.mjs';
import { CREDENTIALS, expire, login, projectOf, storedAccount } from './support.mjs';

const issuer = await startIssuer();
after(() => issuer.close());
beforeEach(() => (issuer.requests.length = 0));

const status = (app, env) => app.coraWarm(['auth', 'status'], { env });
const signedIn = { code: 0, stdout: `Signed in to ${issuer.url} as tester.\n`, stderr: '' };

async function signedInProject() {
  const app = projectOf(issuer);
  const { code, output } = await login(app);
  assert.equal(code, 0, output);
  issuer.requests.length = 0;
  return Object.assign(app, { output });
}

test('with no issuer nothing needs an account, and login says what to set', async () => {
  const app = project();
  assert.match((await status(app)).stdout, /No account is needed/);
  const { code, stderr } = await app.coraWarm(['auth', 'login']);
  assert.equal(code, 2);
  assert.match(stderr, /Set `account.issuer`/);
});

test('the device flow stores private credentials, which are then checked offline', async () => {
  const app = await signedInProject();
  assert.match(app.output, /^Open http\S+ and confirm the code \w{4}-\w{4}\.\nSigned in to .* as tester\.\n$/);
  assert.equal(statSync(app.path(CREDENTIALS)).mode & 0o777, 0o600);
  assert.deepEqual(await status(app), signedIn);
  assert.deepEqual(issuer.requests, []);
});

test('an issuer with a path may be written with or without its last slash, but by no other name', async (context) => {
  const [bare, slashed] = await Promise.all([startIssuer('/realm'), startIssuer('/realm/')]);
  context.after(() => [bare, slashed].forEach((started) => started.close()));
  const written = [`${bare.url}/`, slashed.url.slice(0, -1), bare.url.replace('/realm', '')];
  const [added, dropped, other] = await Promise.all(written.map((url) => login(projectOf({ url }))));
  assert.deepEqual([added.code, dropped.code, other.code], [0, 0, 2], added.output + dropped.output);
  assert.ok(other.output.includes(`it gives its name as ${bare.url}.`), other.output);
});

test('a sign-in that the user aborts stores nothing', async () => {
  const app = projectOf(issuer);
  const { code, output } = await login(app, { abort: 'yes' });
  assert.equal(code, 2);
  assert.match(output, /failed: End-User aborted interaction/);
  assert.ok(!app.exists(CREDENTIALS));
});

test('an expired token is refreshed once, though several processes find it at once', async () => {
  const app = await signedInProject();
  const before = storedAccount(app);
  await expire(app, issuer);
  assert.deepEqual(await Promise.all([status(app), status(app), status(app)]), [signedIn, signedIn, signedIn]);
  assert.equal(issuer.requests.filter((path) => path === '/token').length, 1);
  assert.notEqual(storedAccount(app).refreshToken, before.refreshToken);
  assert.equal(statSync(app.path(CREDENTIALS)).mode & 0o777, 0o600);

  const lock = app.path(`${CREDENTIALS}/../credentials.lock`);
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  await expire(app, issuer);
  assert.deepEqual(await status(app), signedIn, 'the lock of a killed process does not hold');
});

test('logout revokes the sign-in at the issuer', async () => {
  const app = await signedInProject();
  await expire(app, issuer);
  const copy = app.read(CREDENTIALS);
  assert.equal((await app.coraWarm(['auth', 'logout'])).stdout, `Signed out of ${issuer.url}.\n`);
  assert.match((await status(app)).stdout, /not signed in .* Run `cora auth login`/);

  app.write(CREDENTIALS, copy);
  const { code, stdout } = await status(app);
  assert.equal(code, 1);
  assert.match(stdout, /has expired, and .* did not refresh it: grant request is invalid/);
});

test("a token signed with the issuer's new key is taken, and the retired key no longer counts", async () => {
  const app = projectOf(issuer);
  const old = { CORA_TOKEN: await issuer.token() };
  assert.equal((await status(app, old)).code, 0);
  await issuer.rotateKey();
  const current = { CORA_TOKEN: await issuer.token() };
  assert.match((await status(app, current)).stdout, /as tester, by CORA_TOKEN/);
  issuer.requests.length = 0;
  assert.equal((await status(app, current)).code, 0);
  assert.deepEqual(issuer.requests, []);
  assert.match((await status(app, old)).stdout, /has a signature that no key of/);
});

test('a token that is not valid is refused with the cause, and is never printed', async () => {
  const app = projectOf(issuer);
  const [header, claims, signature] = (await issuer.token()).split('.');
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const otherClaims = (await issuer.token({ sub: 'someone else' })).split('.')[1];
  const cases = [
    [await issuer.token({ exp: 1 }), /has expired/],
    [await issuer.token({ exp: undefined }), /has expired/],
    [await issuer.token({ nbf: 2 ** 40 }), /is not valid yet/],
    [await issuer.token({ aud: ['other'] }), /does not have "cora" as its audience/],
    [await issuer.token({ iss: 'https://other.example' }), /is from the issuer "https:\/\/other.example"/],
    [`${encode({ alg: 'none' })}.${claims}.`, /has the algorithm "none"/],
    [await issuer.token({}, { kty: 'oct', k: issuer.key.n, alg: 'HS256' }), /has the algorithm "HS256"/],
    [await issuer.token({}, await signingKey(issuer.key.kid)), /has a signature that no key of/],
    [`${header}.${otherClaims}.${signature}`, /has a signature that no key of/],
    ['an-opaque-token', /is not a JWT/],
  ];
  for (const [token, cause] of cases) {
    const { code, stdout, stderr } = await status(app, { CORA_TOKEN: token });
    assert.match(stdout, cause);
    assert.equal(code, 1);
    assert.ok(!(stdout + stderr).includes(token));
  }
  const token = await issuer.token({ aud: ['other', 'cora'] });
  assert.equal((await status(app, { CORA_TOKEN: `${token}\n`, CORA_ISSUER: `${issuer.url}/` })).code, 0);
});

test("a project that names another issuer gets none of the user's tokens", async (context) => {
  const other = await startIssuer();
  context.after(() => other.close());
  const app = await signedInProject();
  await expire(app, issuer);
  app.write('cora.config.json', { account: { issuer: other.url } });
  assert.match((await status(app)).stdout, /not signed in/);
  assert.match((await app.coraWarm(['auth', 'logout'])).stdout, /No sign-in/);
  assert.deepEqual(other.requests, []);
  assert.equal(storedAccount(app).client.issuer, issuer.url);
});

test('credentials of format 1 open, and a newer or broken file is named and left alone', async () => {
  const app = projectOf(issuer);
  const sample = readFileSync(new URL('../formats/credentials-1.json', import.meta.url), 'utf8');
  app.write(CREDENTIALS, sample.replace('ISSUER', issuer.url).replace('TOKEN', await issuer.token()));
  assert.deepEqual(await status(app), signedIn);

  for (const [content, cause] of [
    ['{"version":2}', /credentials.json has format version 2/],
    ['{"version":1,"accounts":"secret"}', /credentials.json cannot be read: it does not hold CORA's credentials/],
  ]) {
    app.write(CREDENTIALS, content);
    const { code, output } = await login(app);
    assert.match(output, cause);
    assert.equal(code, 2);
    assert.equal(app.read(CREDENTIALS), content);
  }
});
