// `inspect` through MCP, on the example app. tests/core/inspect.rs has the cases of its format.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { connect } from '../support/mcp.mjs';
import { shop } from '../support/shop.mjs';
import { slowTest } from '../support/slow.mjs';

const PASSWORD = 'correct-horse-battery';

const app = await shop();
app.write(
  'src/Orders.jsx',
  `import { useRef, useState } from 'react';
export function Orders() {
  const [password, setPassword] = useState('');
  const dialog = useRef();
  return (
    <>
      <table>
        <thead><tr><th aria-sort="ascending"><button>Order</button></th><th>Count</th></tr></thead>
        <tbody>{Array.from({ length: 50 }, (_, row) => (
          <tr key={row}><td>No. {row}</td><td><input aria-label="Count" defaultValue="typed-count" /></td></tr>
        ))}</tbody>
      </table>
      <form>
        <label>Password <input type="password" required aria-describedby="echo" onChange={(event) => setPassword(event.target.value)} /></label>
        <p id="echo" role="alert">{password.slice(0, 5)}{password.slice(5)} is too weak</p>
        <label><input type="checkbox" /> Remind me in <input aria-label="Days" defaultValue="typed-days" /> days</label>
        <select aria-label="Tea"><option>typed-choice</option></select>
        <textarea placeholder="Note" defaultValue="typed-note" />
        <div contentEditable suppressContentEditableWarning>typed-draft</div>
      </form>
      <a href="/" aria-hidden="true">Home</a>
      <iframe title="Help" srcDoc="<button aria-expanded='false'>More</button>" />
      <button id="pay" onClick={() => dialog.current.showModal()}>Pay</button>
      <dialog ref={dialog} aria-label="Pay"><button>Yes</button><button>No</button></dialog>
    </>
  );
}
`,
);
const server = await connect(app);
after(server.close);

const treeOf = (text) => text.split('are not shown.\n')[1];

test('a page comes with its roles, names, Tab order and source lines', async () => {
  const text = await server.inspect({ page: '/cart' });
  assert.match(text, /^Tab order: 4 stops/m);
  assert.equal(
    treeOf(text),
    `navigation "Shop" src/App.jsx:11
  link "Teas" tab=1 :12
  link "Orders" tab=2 :13
  link "Cart" tab=3 :14
main :16
  heading "Cart" [level=1] src/Cart.jsx:4
  paragraph "One tin of Sencha." :5
  button "Check out" tab=4 :6
`,
  );
  assert.ok(!app.exists('.cora/runs'));
});

test('states, rows and frames are shown, and no password or value', async () => {
  const text = await server.inspect({
    page: { path: '/orders', steps: [{ fill: '[type=password]', value: PASSWORD }] },
  });
  assert.doesNotMatch(text, /corre|horse|typed-/);
  for (const line of [
    /columnheader \[sort=ascending\] :8\n +button "Order" tab=4/,
    /… 48 more like those above tab=7-54/,
    /textbox "Password" \[required, focused\] description="••• is too weak" tab=55 :14/,
    /alert "••• is too weak" \[live=assertive\] :15/,
    /checkbox "Remind me in ••• days" \[checked=false\]/,
    /textbox "Note" \[named by placeholder\]/,
    /a \[hidden from screen readers\] tab=61 :21/,
    /iframe "Help" tab=62 :22.*\n +button "More" \[expanded=false\]/,
  ]) {
    assert.match(text, line);
  }
});

slowTest('an open dialog is all that there is', async () => {
  const text = await server.inspect({ page: { path: '/orders', steps: [{ click: '#pay' }] } });
  assert.match(
    treeOf(text),
    /^dialog "Pay" \[modal\].*\n {2}button "Yes" \[focused\] tab=1.*\n {2}button "No" tab=2.*\n$/,
  );
});

slowTest('a selector narrows it', async () => {
  const text = await server.inspect({ page: '/', selector: 'li:first-child .price' });
  assert.equal(treeOf(text), 'text "$9 a tin" src/Home.jsx:15\n');
});

slowTest('bad input is refused with the cause', async () => {
  for (const [input, cause] of [
    [{ page: '/cart', selector: 'p[' }, /^"p\[" is not a CSS selector/],
    [{ page: '/cart', selector: 'table' }, /^"table" matches nothing on/],
    [{ page: '/nowhere' }, /nowhere was not inspected: .*not.found/i],
    [{ page: 'about:blank' }, /outside the app's origin/],
    [{ page: { path: '/', steps: [{ fill: 'input', env: 'HOME' }] } }, /cannot use `env`/],
  ]) {
    assert.match(await server.refusal('inspect', input), cause);
  }
});
