// Opening states writes nothing on a dev server, and calls no server action.
import { test } from 'node:test';

import { checkNothingIsWritten, ENTER, hostileButtons } from '../explore/support.mjs';
import { startServer } from '../support/dev-server.mjs';
import { frameworkApp } from '../support/frameworks.mjs';
import { freePort, shop } from '../support/shop.mjs';

test("no side effect of a click on Vite's dev server reaches a server", (t) =>
  checkNothingIsWritten(async (server) => {
    const app = await shop();
    app.write(
      'index.html',
      app.read('index.html').replace('</body>', () => `${ENTER}${hostileButtons(server)}</body>`),
    );
    await startServer(t, app, app.url, ['vite', '--host', '127.0.0.1', '--port', String(app.port)]);
    return { baseUrl: app.url, app: app.useDefaultRules() };
  }));

test('nor does one in Next.js, whose server action is not called', async (t) => {
  const [app, port] = [await frameworkApp('next'), await freePort()];
  const start = async (server) => {
    app.write(
      'app/page.jsx',
      `import { appendFileSync } from 'node:fs';
      async function note() { 'use server'; appendFileSync(${JSON.stringify(app.path('written'))}, 'note\\n'); }
      export default function Home() {
        return <><form action={note}><button>Note it</button></form>
          <div dangerouslySetInnerHTML={{ __html: ${JSON.stringify(ENTER + hostileButtons(server).replace('<form', '<form id="theirs"').replace('document.forms[0]', 'theirs'))} }} /></>;
      }`,
    );
    await startServer(t, app, `http://localhost:${port}`, ['next', 'dev', '--port', String(port)]);
    return { baseUrl: `http://localhost:${port}`, write: 'Note it', app: app.useDefaultRules() };
  };
  await checkNothingIsWritten(start, {
    alsoWritten: () => (app.exists('written') ? app.read('written').trim().split('\n') : []),
  });
});
