// Work that a page waits for, and that is neither a request nor a timer.
import { hold } from './activity.js';

const WORKER_MS = 1500;
const SOCKET_MS = 3000;
const FIRST_MESSAGE_MS = 1000;
const INSTALL_MS = 8000;

export function watchBackgroundWork(): void {
  watchSockets();
  watchWorkers();
  watchDatabases();
  watchServiceWorker();
}

/** A socket may bring the page's data, and webpack's dev server tells of a compile error through one. */
function watchSockets(): void {
  window.WebSocket = new Proxy(WebSocket, {
    construct(Socket, parameters, target) {
      const socket = Reflect.construct(Socket, parameters, target) as WebSocket;
      let end = hold(socket.url, SOCKET_MS);
      socket.addEventListener('open', () => {
        end();
        end = hold(socket, FIRST_MESSAGE_MS);
      });
      for (const event of ['message', 'close']) socket.addEventListener(event, () => end());
      return socket;
    },
  });
}

function watchWorkers(): void {
  window.Worker = new Proxy(Worker, {
    construct(Kind, parameters, target) {
      const worker = Reflect.construct(Kind, parameters, target) as Worker;
      const end = hold(String(parameters[0]).replace(/^blob:.*/, 'worker'), WORKER_MS);
      for (const event of ['message', 'error']) worker.addEventListener(event, end);
      return worker;
    },
  });
}

function watchDatabases(): void {
  const after = <Name extends string>(owner: Record<Name, object>, name: Name, events: string[]) => {
    owner[name] = new Proxy(owner[name], {
      apply(start, self, parameters) {
        const work = Reflect.apply(start as () => EventTarget, self, parameters) as EventTarget;
        const end = hold(name, WORKER_MS);
        for (const event of events) work.addEventListener(event, end);
        return work;
      },
    });
  };
  after(IDBFactory.prototype, 'open', ['success', 'error', 'blocked']);
  after(IDBDatabase.prototype, 'transaction', ['complete', 'abort']);
}

/** A mock API starts the app once its service worker is active, and has answered a message or two. */
function watchServiceWorker(): void {
  // Only a secure context has them.
  if (!('ServiceWorkerContainer' in window)) return;
  const { prototype } = ServiceWorkerContainer;
  prototype.register = new Proxy(Reflect.get(prototype, 'register'), {
    apply(register, container: ServiceWorkerContainer, parameters: [string]) {
      const registering = register.apply(container, parameters);
      const end = hold(container, INSTALL_MS);
      registering.then(({ installing, waiting, active }) => {
        const worker = installing ?? waiting ?? active;
        const check = () => (!worker || /activated|redundant/.test(worker.state)) && end();
        worker?.addEventListener('statechange', check);
        check();
      }, end);
      return registering;
    },
  });
  ServiceWorker.prototype.postMessage = new Proxy(Reflect.get(ServiceWorker.prototype, 'postMessage'), {
    apply(post, worker, parameters) {
      navigator.serviceWorker.addEventListener('message', hold(worker, FIRST_MESSAGE_MS), { once: true });
      Reflect.apply(post, worker, parameters);
    },
  });
}
