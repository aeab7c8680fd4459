import type { Browser, Cookie, Request, Route } from 'playwright-core';

import { within } from './deadline.js';
import type { Forwarder } from './forwarder.js';
import { LivePlayer } from './live-player.js';
import type { Answer, Player, Recording } from './recording.js';
import { ask, callOf } from './script.js';
import { ANSWER_MS } from './settle.js';
import { Tab } from './tab.js';

/** Nothing can listen on port 0, so whatever no route catches, a worker's socket for one, fails inside the browser. */
const NO_PROXY = { server: 'http://127.0.0.1:0' };
/** Failing these would bring up the app's error view. Left unanswered, they leave the page as it is. */
const HELD = new Set(['fetch', 'xhr', 'eventsource']);
/** At each load, Playwright closes once more every socket that a page of the context has ever opened. */
const MOST_SOCKETS = 16;
/** Its pages can reach nobody, so one may stay while the next is loaded from the server. */
const PARK_AFTER_MS = 3000;

/**
 * A tab that has no network, for as long as it exists. Its pages are answered from what another tab recorded, and
 * nothing that they store goes back there.
 */
export class GuardedTab {
  /** Makes the harmless requests of a click, until the tab is rewound. */
  forwarder: Forwarder | undefined;
  /** Since it began to be operated, the page has asked for something that was not recorded. */
  hasLackedAnswer = false;
  /** No early load has been spoilt by waiting. An app that made one wait would do so on each page. */
  mayFollow = true;
  #sockets = 0;
  #play: Player = () => undefined;
  #live: LivePlayer | undefined;
  #isOperated = false;

  static async beside(original: Tab): Promise<GuardedTab> {
    const { context, origin, signedIn } = original;
    const saved = signedIn && (await context.storageState({ indexedDB: true }));
    const tab = await Tab.open(context.browser() as Browser, { origin }, saved, { proxy: NO_PROXY });
    if (original.crashed) void tab.close();
    context.once('close', () => void tab.close());
    tab.parksAfterMs = PARK_AFTER_MS;
    const guarded = new GuardedTab(tab, original.recording);
    await Promise.all([
      tab.context.addInitScript(callOf('json', 'guardDocument', [])),
      tab.context.route(/./, (route) => guarded.#answer(route).catch(() => {})),
      tab.context.routeWebSocket(/./, (socket) => {
        guarded.#sockets++;
        if (guarded.#live) guarded.#live.connect(socket);
        else for (const message of original.recording.messagesOf(socket.url())) socket.send(message);
        socket.onMessage((message) => {
          guarded.hasLackedAnswer = true;
          guarded.forwarder?.noteMessage(socket.url(), message);
        });
      }),
    ]);
    // While one is listening, the browser shows no file chooser.
    tab.page.on('filechooser', () => {});
    if (signedIn) await guarded.#startWith(signedIn);
    return guarded;
  }

  private constructor(
    readonly tab: Tab,
    readonly recording: Recording,
  ) {}

  get isWornOut(): boolean {
    return this.#sockets >= MOST_SOCKETS;
  }

  /** Readies the tab for one load of the recorded page. */
  async rewind(cookies: Cookie[]): Promise<void> {
    await this.tab.context.clearCookies();
    await this.tab.context.addCookies(cookies);
    [this.#play, this.#isOperated, this.forwarder] = [this.recording.player(), false, undefined];
  }

  /** For a load that begins before the recorded one has ended. `catchUp` must follow. */
  follow(): void {
    this.#live = new LivePlayer(this.recording);
  }

  /** Whether the load can go on as one would that began now. */
  async catchUp(navigation: Promise<void>): Promise<boolean> {
    const finished = this.#live?.finish();
    if (this.#live?.wasSlow) this.mayFollow = false;
    [this.#live, this.#play] = [undefined, finished?.play ?? (() => undefined)];
    await navigation.catch(() => {});
    if (!finished) return false;
    const frame = this.tab.page.mainFrame();
    const isYoung = async () => {
      // Settling watches requests, but not sockets.
      if (finished.hasSentMessages) await ask(frame, 'beginStep');
      return (this.mayFollow = !(await ask(frame, 'hasAgedClock')));
    };
    return within(ANSWER_MS, isYoung()).catch(() => false);
  }

  /** Ends a load that nobody needs. A page that is still starting would store things after the tab's reset. */
  async abandon(): Promise<void> {
    await this.#showBlank().then(
      () => this.tab.release(),
      () => this.tab.close(),
    );
  }

  async beginOperating(): Promise<void> {
    [this.#isOperated, this.hasLackedAnswer] = [true, false];
    await ask(this.tab.page.mainFrame(), 'beginOperating');
  }

  /** A storage state has no `sessionStorage`, and that can be set only from a page of the origin. */
  async #startWith(storage: NonNullable<Tab['signedIn']>): Promise<void> {
    this.tab.signedIn = storage;
    await this.#showBlank();
    await ask(this.tab.page.mainFrame(), 'resetStorage', storage);
  }

  async #showBlank(): Promise<void> {
    const blank = { status: 200, headers: { 'content-type': 'text/html' }, body: Buffer.from('<!doctype html>') };
    this.#play = () => Promise.resolve(blank);
    await this.tab.page.goto(this.tab.origin);
  }

  async #answer(route: Route): Promise<void> {
    const request = route.request();
    const [kind, isNavigation] = [request.resourceType(), request.isNavigationRequest()];
    const answer = await (this.#isOperated
      ? this.#answerWhileOperated(request)
      : (this.#live?.answer(request) ?? this.#play(request, 'address')));
    if (answer) return route.fulfill(answer);
    if (answer === null && this.forwarder?.isOpen) return route.abort('failed');
    this.hasLackedAnswer = true;
    this.tab.traffic.disregard(request);
    this.forwarder?.noteHeld(request);
    // With no content, the browser stays on the page that it shows.
    if (isNavigation && answer !== null) return route.fulfill({ status: 204 });
    const isHeld = answer === undefined && (HELD.has(kind) || (this.#isOperated && kind === 'script'));
    if (!isHeld) await route.abort('aborted');
  }

  #answerWhileOperated(request: Request): Promise<Answer | null | undefined> | undefined {
    // A dialog may bring a frame of its own.
    if (request.isNavigationRequest()) return isOfNewFrame(request) ? this.forwarder?.answer(request) : undefined;
    const known = this.#play(request, 'same') ?? this.forwarder?.answer(request);
    this.hasLackedAnswer ||= !known;
    // The answer to another query would show a click what it did not ask for.
    return known ?? (this.forwarder?.isOpen && request.method() === 'GET' ? undefined : this.#play(request, 'shape'));
  }
}

function isOfNewFrame(request: Request): boolean {
  try {
    return request.frame().parentFrame() !== null && ['', 'about:blank'].includes(request.frame().url());
  } catch {
    // A popup's first request has no frame yet.
    return false;
  }
}
