// The probe runs in every document before the page's own scripts, and only collects facts.
import { beginStep, freezeAnimations, untilQuiet, watchActivity } from './activity.js';
import { watchAstro } from './astro.js';
import { audit, auditFrame, finishAudit, frameElement, ruleIds } from './audit.js';
import { content, hideDevTools, isSelector, shownText } from './content.js';
import { watchReact } from './react.js';
import { resetStorage, savedStorage } from './storage.js';
import { elementAt, survey } from './survey.js';

const probe = {
  audit,
  auditFrame,
  beginStep,
  content,
  elementAt,
  finishAudit,
  frameElement,
  freezeAnimations,
  isSelector,
  resetStorage,
  ruleIds,
  savedStorage,
  shownText,
  survey,
  untilQuiet,
};

export type Probe = typeof probe;

Object.defineProperty(window, '__cora', { value: probe });
watchActivity();
watchReact();
watchAstro();
hideDevTools();
