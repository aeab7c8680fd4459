import { isDeepStrictEqual } from 'node:util';
import type { Request, WebSocketRoute } from 'playwright-core';

import { type Answer, exactKeyOf, type Player, type Recording } from './recording.js';

/** An app may give up on a request that takes longer, and show an error that the page itself never had. */
const LONGEST_WAIT_MS = 500;

interface Asked {
  request: Request;
  key: string;
  /** How many equal requests the copy had made before. */
  turn: number;
  since: number;
  resolve: (answer: ReturnType<Player>) => void;
}

interface Socket {
  route: WebSocketRoute;
  sent: (string | Buffer)[];
  since: number;
}

/**
 * Answers a copy that loads while the page itself still does. A request is answered as soon as its exact counterpart
 * has been. Any other waits for `finish`, since only the whole recording tells which answer fits it best.
 */
export class LivePlayer {
  /** Something that had no exact counterpart got its answer too late. */
  wasSlow = false;
  readonly #asked: Asked[] = [];
  readonly #waiting = new Set<Asked>();
  readonly #turns = new Map<string, number>();
  readonly #sockets: Socket[] = [];
  readonly #restarts: number;

  constructor(readonly recording: Recording) {
    this.#restarts = recording.restarts;
    recording.onChange = () => this.#serve();
  }

  answer(request: Request): Promise<Answer | null | undefined> {
    const key = exactKeyOf(request);
    const turn = this.#turns.get(key) ?? 0;
    this.#turns.set(key, turn + 1);
    return new Promise((resolve) => {
      const asked = { request, key, turn, since: Date.now(), resolve };
      this.#asked.push(asked);
      this.#waiting.add(asked);
      this.#serve();
    });
  }

  connect(route: WebSocketRoute): void {
    this.#sockets.push({ route, sent: [], since: Date.now() });
    this.#serve();
  }

  /**
   * Answers all that waits, and gives the player for what the copy asks from now on. Nothing where the copy may differ
   * from one that began to load now.
   */
  finish(): { play: Player; hasSentMessages: boolean } | undefined {
    const { recording } = this;
    recording.onChange = undefined;
    const play = recording.player();
    const lateAnswers = this.#asked.filter((asked) => {
      const answer = play(asked.request, 'address');
      asked.resolve(answer);
      return answer && this.#waiting.has(asked);
    });
    const lateSockets = this.#sockets.filter((each) => send(each, recording.messagesOf(each.route.url())));
    this.wasSlow = [...lateAnswers, ...lateSockets].some(({ since }) => Date.now() - since > LONGEST_WAIT_MS);
    // The page has connected anew, and a copy gets only what its latest socket received.
    const isOutdated = ({ route, sent }: Socket) => !isDeepStrictEqual(sent, recording.messagesOf(route.url()));
    if (this.wasSlow || recording.restarts !== this.#restarts || this.#sockets.some(isOutdated)) return undefined;
    return { play, hasSentMessages: lateSockets.length > 0 };
  }

  #serve(): void {
    for (const asked of this.#waiting) {
      const answer = this.recording.answerAt(asked.key, asked.turn);
      if (!answer) continue;
      this.#waiting.delete(asked);
      asked.resolve(answer);
    }
    for (const each of this.#sockets) send(each, this.recording.exactMessagesOf(each.route.url()) ?? []);
  }
}

/** Sends those that it has not had yet, and tells whether there were any. */
function send(socket: Socket, messages: (string | Buffer)[]): boolean {
  const unsent = messages.slice(socket.sent.length);
  for (const message of unsent) socket.route.send(message);
  socket.sent.push(...unsent);
  return unsent.length > 0;
}
