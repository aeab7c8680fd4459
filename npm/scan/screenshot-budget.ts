import type { PageScan } from '#wasm/tools';

/** Bounds the time that a first scan takes, and the size of its report. */
const MAX_SCREENSHOTS = 200;

/** Keeps a scan to one screenshot for each issue. */
export class ScreenshotBudget {
  readonly #pictured = new Set<string>();
  readonly #accepted: Set<string>;

  /** A cause's new uses are an issue of their own, so `accepted` holds the fingerprints of the old ones. */
  constructor(accepted: string[]) {
    this.#accepted = new Set(accepted);
  }

  /** The indexes of the page's findings that should be pictured. */
  missing({ sightings }: PageScan): number[] {
    const failuresFirst = sightings.toSorted((one, other) => Number(one.review) - Number(other.review));
    return failuresFirst.flatMap(({ identity: { cause, look, fingerprint }, findings }) => {
      const issue = `${cause} ${look} ${this.#accepted.has(fingerprint)}`;
      if (this.#pictured.has(issue) || this.#pictured.size >= MAX_SCREENSHOTS) return [];
      this.#pictured.add(issue);
      return findings.slice(0, 1);
    });
  }
}
