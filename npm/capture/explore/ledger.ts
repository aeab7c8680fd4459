import type { Opener } from '#wasm/tools';

/** One page's dealings with the ledger. */
export interface PageTurn {
  /** Of the openers that no earlier page has taken, those that this page takes, and those past its limit. */
  choose(openers: Opener[], most: number): Promise<{ taken: Opener[]; beyond: Opener[] }>;
  /** Says that this page has tried its openers, and which clicks turned it dark, if any. */
  hasExplored(toDark?: Opener[]): void;
  /** Those that the pages before it have found. */
  darkSwitches(): Promise<Opener[][]>;
}

/**
 * Which page of a scan tries an opener that several have. Pages load side by side, but choose in the order in which they
 * began, so the answer does not depend on which is quicker.
 */
export class OpenerLedger {
  readonly #owners = new Map<string, object>();
  #chosen: Promise<unknown> = Promise.resolve();
  #switches = Promise.resolve<Opener[][]>([]);

  /** `page` stands for it, also when it is tried again. Call this only once nothing else can hold the page up. */
  async inTurn<T>(page: object, work: (turn: PageTurn) => Promise<T>): Promise<T> {
    const [earlier, earlierSwitches] = [this.#chosen, this.#switches];
    let hasChosen = () => {};
    let hasExplored: PageTurn['hasExplored'] = () => {};
    this.#chosen = Promise.all([earlier, new Promise<void>((resolve) => (hasChosen = resolve))]).then(() => {});
    const found = new Promise<Opener[] | undefined>((resolve) => (hasExplored = resolve));
    this.#switches = Promise.all([earlierSwitches, found]).then(([known, own]) => (own ? [...known, own] : known));

    const choose = async (openers: Opener[], most: number) => {
      await earlier;
      const free = openers.filter(({ key }) => (this.#owners.get(key) ?? page) === page);
      const taken = free.slice(0, most);
      for (const { key, isShared, isCovered } of taken) if (isShared && !isCovered) this.#owners.set(key, page);
      hasChosen();
      return { taken, beyond: free.slice(most) };
    };
    try {
      return await work({ choose, hasExplored, darkSwitches: () => earlierSwitches });
    } finally {
      hasChosen();
      hasExplored();
    }
  }
}
