import { once } from 'node:events';
import { createServer } from 'node:http';
import { after } from 'node:test';

/** Serves routes, and lists every request and every socket that it gets. */
export async function countingServer(routes) {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(`${request.method} ${request.url}`);
    const route = routes[request.url.split('?')[0]] ?? '';
    response.setHeader('content-type', request.url.endsWith('.js') ? 'text/javascript' : 'text/html');
    if (typeof route === 'function') route(request, response);
    else response.end(route);
  });
  server.on('upgrade', (request, socket) => (seen.push(`SOCKET ${request.url}`), socket.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  after(() => (server.close(), server.closeAllConnections()));
  const requests = () => seen.filter((line) => !line.includes('favicon'));
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

/** A script whose `writeAll()` tries every way that a page has to reach a server. */
export const writes = (other) => `
  const post = { method: 'POST', body: 'x' };
  const socket = 'new WebSocket("ws://' + location.host + '/socket")';
  const source = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  const link = (attributes) => document.head.appendChild(Object.assign(document.createElement('a'), attributes)).click();
  const ways = [
    () => fetch('/fetch', post),
    () => fetch('/get?delete=1'),
    () => fetch('${other}/elsewhere', { ...post, mode: 'no-cors' }),
    () => fetch('/keepalive', { ...post, keepalive: true }),
    () => fetchLater('/later', { ...post, activateAfter: 0 }),
    () => { const request = new XMLHttpRequest(); request.open('PUT', '/xhr'); request.send('x') },
    () => navigator.sendBeacon('/beacon', 'x'),
    () => (new Image().src = '/image'),
    () => new EventSource('/events'),
    () => eval(socket),
    () => new Worker(source(socket + ';fetch("' + location.origin + '/worker", { method: "POST" })')),
    () => new SharedWorker(source(socket + ';fetch("' + location.origin + '/shared", { method: "POST" })')),
    () => navigator.serviceWorker.register('/service.js').catch(() => {}),
    () => open('/popup'),
    () => link({ href: '/tab', target: '_blank' }),
    () => link({ href: '/download', download: '' }),
    () => link({ href: '#here', ping: '/ping' }),
    () => document.forms[0].submit(),
    () => (location.href = '/navigation'),
    () => setTimeout(() => fetch('/delayed', post), 50),
    () => addEventListener('pagehide', () => navigator.sendBeacon('/unload', 'x')),
    () => { localStorage.queued = 'x'; document.cookie = 'queued=x' },
  ];
  onresize = () => fetch('/resize', post);
  let hasRun = false;
  function writeAll() {
    if (hasRun) return;
    hasRun = true;
    for (const way of ways) try { way() } catch {}
  }
  if (localStorage.queued || document.cookie.includes('queued')) fetch('/queued', post);`;
