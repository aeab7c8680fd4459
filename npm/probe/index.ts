// The probe runs in every document before the page's own scripts, and only collects facts.
import { beginStep, beginTargetStep, freezeAnimations, stopClocks, untilQuiet, watchActivity } from './activity.js';
import { audit, auditFrame, finishAudit, frameElement } from './audit.js';
import { watchBackgroundWork } from './background.js';
import { rememberBuiltins } from './builtins.js';
import { watchClicks } from './clicks.js';
import { hasAgedClock } from './clocks.js';
import { content, embeddedPages, hideDevTools, isSelector, passwords, shownText } from './content.js';
import { EXPLORING, SURVEYING } from './explore/index.js';
import { watchSchemeQueries } from './explore/scheme.js';
import { OPERATING, READING } from './facts/index.js';
import { FRAMEWORKS } from './frameworks/index.js';
import { beginOperating, guardDocument } from './guard.js';
import { watchListeners } from './handlers.js';
import {
  adoptHandles,
  controlPaths,
  countControls,
  countShown,
  countTexts,
  handlePaths,
  pinElements,
} from './handles.js';
import { surveyedMatches, surveyedNodes } from './inspect.js';
import { watchInternals } from './internals.js';
import { findModals } from './modal.js';
import { renderSkipped } from './panes.js';
import { beginPicture, drawOutline, drawTabOrder, endPicture } from './picture.js';
import { routeTables } from './routers/index.js';
import { watchHistory } from './routers/mount.js';
import { hasGrown, keepRevealed, scrollBack, scrollOn, watchScrolling } from './scrolling.js';
import { resetStorage, savedStorage } from './storage.js';
import { elementAt, survey } from './survey.js';
import { passedToasts } from './toasts.js';
import { undisturbed } from './undisturbed.js';
import { fitWindowToPage } from './window-size.js';

/** Put around the probe by `script.ts`. */
declare const isGuest: boolean;

/** These go on while the page's own scripts run, which must keep what they have replaced. */
const beside = {
  ...EXPLORING,
  ...OPERATING,
  beginOperating,
  beginStep,
  beginTargetStep,
  guardDocument,
  handlePaths,
  keepRevealed,
  hasAgedClock,
  hasGrown,
  routeTables,
  scrollBack,
  scrollOn,
  stopClocks,
  untilQuiet,
};

const readers = {
  ...READING,
  ...SURVEYING,
  adoptHandles,
  audit,
  auditFrame,
  beginPicture,
  content,
  controlPaths,
  countControls,
  countShown,
  countTexts,
  drawOutline,
  drawTabOrder,
  elementAt,
  embeddedPages,
  endPicture,
  findModals,
  finishAudit,
  frameElement,
  isSelector,
  holdStill: () => {
    hideDevTools();
    renderSkipped();
    freezeAnimations();
  },
  passedToasts,
  pinElements,
  passwords,
  resetStorage,
  savedStorage,
  shownText,
  survey,
  surveyedMatches,
  surveyedNodes,
};

export type Probe = typeof beside & typeof readers;

const functions: Probe = { ...beside, ...readers };
const { parse, stringify } = JSON;

function call(name: keyof Probe, json: string, finish: (result: unknown) => unknown): unknown {
  const run = () => {
    const result: unknown = Reflect.apply(functions[name], undefined, parse(json) as unknown[]);
    return result instanceof Promise ? result.then(finish) : finish(result);
  };
  return name in readers ? undisturbed(run) : run();
}

Object.defineProperty(window, '__cora', {
  configurable: isGuest,
  value: {
    element: (name: keyof Probe, json: string) => call(name, json, (element) => element),
    json: (name: keyof Probe, json: string) => call(name, json, (result) => stringify({ result })),
  },
});
if (!isGuest) {
  watchClicks();
  watchHistory();
  watchActivity();
  watchBackgroundWork();
  watchScrolling();
  watchInternals();
  watchListeners();
  watchSchemeQueries();
  for (const framework of FRAMEWORKS) framework.watch?.();
  fitWindowToPage();
  hideDevTools();
  rememberBuiltins();
}
