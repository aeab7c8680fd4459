// What a caller asks of one page.
import type {
  Capture,
  Config,
  Facts,
  GatherPlan,
  InspectedState,
  Move,
  Page,
  PlacedElement,
  ReachedState,
  RuleSubset,
} from '#wasm/tools';

import type { ProjectTemplates } from '../sources/templates.js';
import type { Approach } from './copy-loader.js';
import type { OpenerLedger } from './explore/ledger.js';

export interface CaptureRequest extends Approach {
  root: string;
  config: Config;
  url: string;
  /** Without them, only a framework tells where an element is written. */
  templates?: ProjectTemplates;
  /** The address of the app that the page belongs to. */
  home?: string;
  /** The rules that concern a whole document are left out. */
  isStory?: boolean;
  /** Describe every element, not only those of the findings. */
  inventory?: boolean | 'withFindings';
  /** With `false`, only the page's links and files are read. */
  audit?: boolean;
  /** No rule runs, and the accessibility tree and the Tab order are read. */
  inspection?: InspectionRequest;
  /** Without it, only the page itself is scanned. */
  exploration?: ExplorationRequest;
  /** The search found this page, so it may not lead on to an address that signs out or changes data. */
  found?: boolean;
  /** The route tables of the page's client routers are read. With `all`, that imports the code of lazy routes. */
  routes?: 'loaded' | 'all';
  /** Is called once a tab is free for the page. If it throws, the page is not loaded. */
  beforeLoad?: () => void;
  /** Chooses the findings to take a screenshot of, by their indexes. */
  screenshots?: (capture: Capture) => number[];
  /** Is given the facts, unmasked, and where their elements are in the capture. The rules' recordings come from it. */
  onFacts?: (facts: Facts, placed: PlacedElement[]) => void;
}

export interface PlannedCapture extends CaptureRequest {
  plan: GatherPlan;
  /** For the page's states. It has every rule that is on, even where the page itself is not audited. */
  statePlan: GatherPlan;
}

export interface InspectionRequest {
  selector?: string;
  /** Is given the state, masked. */
  onState: (state: InspectedState) => void;
}

export interface ExplorationRequest {
  page: Page;
  /** The edited files, from the app's root. Their openers come first. */
  files?: string[];
  /** The page is explored only if it names one of these. */
  forFiles?: string[];
  focus?: Focus;
  /** That of the scan, where it has several pages. */
  ledger?: OpenerLedger;
  /** No states are looked for, and these are scanned. */
  only?: WantedState[];
  /** Is told whether the explorer would make the clicks of the page's steps too. */
  onSteps?: (areExplorable: boolean) => void;
  screenshots?: (state: ReachedState) => number[];
  /** Is told of each state and view. */
  onScanned?: () => void;
  signal?: AbortSignal;
}

/** Of a scan that only asks whether the edited files are clean. */
export interface Focus {
  /** Whether no rule need run on what another file's opener shows, given the files that this names. */
  skips(files: string[]): boolean;
  /** Is given the page, and each state, once the rules have run on it. */
  onState(moves: Move[], capture: Capture): Promise<void>;
}

export interface WantedState {
  moves: Move[];
  subset?: RuleSubset;
}
