// The app of `tests/formats/baseline-1-app.json`, which the first release wrote. A change here needs that release.
import { page, UNNAMED } from '../support/site.mjs';
import { CLOSE, ordersApp, replace } from './orders.mjs';

export const TOKEN = 'not-a-real-token';

/** It has issues with sources and without, faint text, a named state, an escaped route and a token in a query. */
export async function releasedApp() {
  const app = await ordersApp('react');
  await app.edit(replace('Orders', CLOSE, `{/* <button> */}\n${CLOSE}\n<p class="faint">Prices include tax.</p>`));
  const dialog = `<button id="open" onclick="d.showModal()">Edit</button><dialog id="d"><input></dialog>`;
  app.write('public/edit.html', page(`<h1>Edit</h1><p style="color:#999">Draft</p>${dialog}`));
  app.write('public/café.html', page(`<h1>Café</h1>${UNNAMED}${UNNAMED}<ul><li><img><li><img></ul>`));
  app.write('public/search.html', page(`<h1>Search</h1><select></select>`));
  const state = { path: '/edit.html', name: 'dialog', steps: [{ click: '#open' }] };
  const targets = ['/', '/edit.html', state, '/caf%C3%A9.html', `/search.html?token=${TOKEN}`];
  app.write('cora.config.json', { ...JSON.parse(app.read('cora.config.json')), targets });
  return app;
}
