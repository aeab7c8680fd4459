// The example app as a user leaves it after set-up, and the edits that the scripted agents make in it.
import assert from 'node:assert/strict';

import { shop } from './shop.mjs';

export const CART = 'src/Cart.jsx';
export const LINE = '      <p>One tin of Sencha.</p>';
export const UNNAMED = '      <button type="button" className="clear" />';
export const STILL_UNNAMED = '      <button type="button" className="clear" data-label="Empty the cart" />';
export const REWORDED = '      <p>One tin of Matcha.</p>';
export const CRASHING = '      <p>{tins.length} tins</p>';
export const NAMED = '      <button type="button" className="clear">Empty the cart</button>';

/** In a git repository, and wired for `host`. Its one page is the cart, which starts with no issue. */
export async function wiredShop(host, config) {
  const app = await shop({ targets: ['/cart'], ...config });
  await app.run('git', ['init', '--quiet']);
  const { code, stderr } = await app.cora(['init', '--agent', host]);
  assert.equal(code, 0, stderr);
  return app;
}

/** Its Stop scans, with as much time as the hosts allow, since other tests keep the machine busy. */
export async function scanningShop(host) {
  const app = await wiredShop(host, { fixer: { when: 'issues' } });
  app.env.CORA_STOP_SECONDS = '50';
  return app;
}

/** The id of the unnamed button, as the ask names it. */
export function askedIssue(text) {
  const [, id] = /- (\w+) axe\/button-name at src\/Cart\.jsx:6 on \/cart/.exec(text) ?? [];
  assert.ok(id, `The ask names no unnamed button: ${text.slice(-3000)}`);
  return id;
}

/** The id of the unnamed button, in whatever text a host made of a scan's result. */
export function buttonIssue(text) {
  const [, id] = /"id":\s*"(\w+)"[^{}]*axe\/button-name/.exec(text.replaceAll('\\', '')) ?? [];
  assert.ok(id, `The scan found no unnamed button: ${text.slice(-3000)}`);
  return id;
}

/** Lets one scripted agent wait for another. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return {
    open: (turn) => () => (open(), turn),
    wait: (turn) => () => opened.then(() => turn),
  };
}
