import type { PageScan } from '#wasm/tools';

/** These bound the time that a first scan takes, and the size of its report. No kind uses up another's. */
const MOST = { new: 200, warning: 50, review: 50, accepted: 50 };

/** Keeps a scan to one screenshot for each issue. */
export class ScreenshotBudget {
  readonly #pictured = {
    new: new Set<string>(),
    warning: new Set<string>(),
    review: new Set<string>(),
    accepted: new Set<string>(),
  };
  readonly #accepted: Set<string>;

  /** A cause's new uses are an issue of their own, so `accepted` holds the fingerprints of the old ones. */
  constructor(accepted: string[]) {
    this.#accepted = new Set(accepted);
  }

  /** The indexes of the page's findings that should be pictured. */
  missing({ sightings }: PageScan): number[] {
    return sightings.flatMap(({ identity: { cause, look, fingerprint }, findings, review, warning }) => {
      const kind = review ? 'review' : this.#accepted.has(fingerprint) ? 'accepted' : warning ? 'warning' : 'new';
      const [issue, pictured] = [`${cause} ${look}`, this.#pictured[kind]];
      if (pictured.has(issue) || pictured.size >= MOST[kind]) return [];
      pictured.add(issue);
      return findings.slice(0, 1);
    });
  }
}
