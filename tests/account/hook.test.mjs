import assert from 'node:assert/strict';
import { after, beforeEach, test } from 'node:test';

import { claudeSession, write } from '../support/claude-session.mjs';
import { startIssuer } from '../support/issuer.mjs';
import { expire, login, projectOf } from './support.mjs';

const issuer = await startIssuer();
after(() => issuer.close());
beforeEach(() => Object.assign(issuer, { hangs: false, requests: [] }));

/** Plays a turn with a UI edit and an edit of the baseline. */
async function playTurn(app, session = claudeSession(app)) {
  app.write('src/App.tsx', '<button />');
  const replies = [
    await session.send(session.prompt('Add a button.')),
    await session.send(session.after(write(app.path('src/App.tsx'), '<button />'))),
    await session.send(session.before(write(app.path('cora.baseline.json'), '{}'))),
    await session.send(session.stop()),
  ];
  return {
    warnings: replies.flatMap((reply) => reply.systemMessage ?? []),
    guard: replies[2].hookSpecificOutput?.permissionDecision,
    asksForFixer: /a11y-fixer/.test(replies[3].hookSpecificOutput?.additionalContext),
  };
}

const WORKING = { warnings: [], guard: 'ask', asksForFixer: true };

function assertRefused({ warnings, ...rest }, cause) {
  assert.deepEqual(rest, { guard: 'ask', asksForFixer: false });
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], cause);
}

test('without a token the hook warns once, and only the guard runs until the next session', async () => {
  const app = projectOf(issuer);
  const session = claudeSession(app);
  assertRefused(await playTurn(app, session), /not signed in .* Run `cora auth login`/);
  assert.equal((await login(app)).code, 0);
  assert.deepEqual(await playTurn(app, session), { ...WORKING, asksForFixer: false });

  issuer.requests.length = 0;
  assert.deepEqual(await playTurn(app), WORKING);
  assert.deepEqual(issuer.requests, []);

  await expire(app, issuer);
  await issuer.rotateKey();
  assert.deepEqual(await playTurn(app), WORKING, "the hook refreshes the token and fetches the issuer's new key");
});

test('a refused token is named in no reply and no file', async () => {
  const app = projectOf(issuer);
  app.env.CORA_TOKEN = await issuer.token({ aud: 'other' });
  const turn = await playTurn(app);
  assertRefused(turn, /CORA_TOKEN does not have "cora" as its audience/);
  assert.ok(!turn.warnings[0].includes(app.env.CORA_TOKEN));
  assert.equal((await app.run('grep', ['-rF', app.env.CORA_TOKEN, app.root, app.home])).code, 1);
});

test('an issuer that hangs is given up on, and is asked once a session', async () => {
  const app = projectOf(issuer);
  app.env.CORA_TOKEN = await issuer.token();
  issuer.hangs = true;
  assertRefused(await playTurn(app), /could not be fetched .* it did not answer in time/);
  assert.ok(issuer.requests.length <= 1, `asked ${issuer.requests.length} times`);
});
