// What a scan is doing, how much it has done, and how long the rest may take.
import { count } from '../report/words.js';

/** A shorter scan says only what it is doing. */
const COUNT_AFTER_MS = 3000;
const REPEAT_AFTER_MS = 5000;
/** The first pages also open what all share, so the pace is that of the latest. */
const PAGES_OF_PACE = 8;

export class Progress {
  readonly #started = Date.now();
  #told = Date.now();
  #activity = '';
  #states = 0;
  #total = 0;
  /** When the count began, and when each page was done. */
  #times: number[] = [];

  constructor(readonly onProgress?: (message: string) => void) {}

  begin(activity: string): void {
    this.#activity = activity;
    this.#tell();
  }

  countPages(done: number, total: number): void {
    [this.#times.length, this.#total] = [done, total];
    this.#times.push(Date.now());
    this.#repeat();
  }

  countState(): void {
    this.#states++;
    this.#repeat();
  }

  #repeat(): void {
    if (this.#activity && Date.now() - this.#told >= REPEAT_AFTER_MS) this.#tell();
  }

  #tell(): void {
    this.#told = Date.now();
    const done = this.#times.length - 1;
    const hasCounts = done >= 0 && done + this.#states > 0 && this.#told - this.#started >= COUNT_AFTER_MS;
    const counts = `${done} of ${count(this.#total, 'page')} and ${count(this.#states, 'state')} done`;
    this.onProgress?.(hasCounts ? `${this.#activity} (${counts}${this.#rest(this.#total - done)})` : this.#activity);
  }

  #rest(pages: number): string {
    const [first = 0, ...later] = this.#times.slice(-1 - PAGES_OF_PACE);
    const last = later.at(-1);
    if (last === undefined || pages === 0) return '';
    const pace = (last - first) / later.length;
    const seconds = Math.max(pace * pages - (this.#told - last), pace / 2) / 1000;
    return `, about ${seconds < 90 ? `${Math.ceil(seconds / 5) * 5} s` : `${Math.round(seconds / 60)} min`} left`;
  }
}
