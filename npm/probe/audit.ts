import type { AxeResults, ContextObject, NodeResult, PartialResult, Result, RunOptions } from 'axe-core';

import type { Contrast } from '#wasm/tools';

import { axe } from './axe.js';
import { originalOf, withTwins } from './internals.js';
import { type Layer, modals, showLayer } from './modal.js';
import { unmarked } from './named-elements.js';
import { paintCanvas } from './paint.js';
import { showPanes } from './panes.js';
import { currentScope } from './scope.js';
import { DEV_TOOLS, isIgnored, oneLine } from './tree.js';

export interface AuditSettings {
  /** By axe's ids. */
  rules: string[];
  ignore: string[];
  /** The part to audit, of a page that has a modal open. */
  layer?: Layer;
}

/** A selector, after those of the shadow hosts around its element. */
export type Selector = string | string[];

export interface Audit {
  ran: string[];
  /** The rules that threw an error. */
  broken: string[];
  failures: {
    rule: string;
    review: boolean;
    impact: string;
    target: Selector[];
    /** The frames around the element, as `auditFrame` names them. */
    frames: Selector[];
    detail: string;
    contrast?: Contrast;
  }[];
}

export interface FrameAudit {
  partial: PartialResult;
  frames: { frameSelector: Selector; frameContext: ContextObject }[];
}

/** The elements of the last audit, which spares looking each one up by its selector. */
const audited = new Map<string, Element | undefined>();

/** Audits a page without frames. It is much quicker than `auditFrame`, which describes every element that passes. */
export async function audit(settings: AuditSettings): Promise<Audit> {
  const options = { ...optionsOf(settings), elementRef: true, iframes: false };
  const results = await inView(settings.layer, () => axe().run(contextOf(settings), options));
  for (const { nodes } of [...results.violations, ...results.incomplete]) {
    for (const { target, element } of nodes) audited.set(keyOf(target[0]), element);
  }
  return summarize(results);
}

export function auditFrame(settings: AuditSettings, given?: ContextObject): Promise<FrameAudit> {
  return inView(given ? undefined : settings.layer, async () => {
    const frames = axe().utils.getFrameContexts(contextOf(settings, given)) as FrameAudit['frames'];
    const partial = await axe().runPartial(contextOf(settings, given), optionsOf(settings));
    // Once the page has changed, a selector may lead to another element.
    for (const { node, any, all, none } of partial.results.flatMap(({ nodes }) => nodes as unknown as Checked[])) {
      const holds = ({ result }: { result?: boolean }) => result === true;
      const passes =
        (any.length === 0 || any.some(holds)) && all.every(holds) && none.every(({ result }) => result === false);
      const [selector] = node.selector;
      if (!passes && selector) audited.set(keyOf(selector), axe().utils.shadowSelect(selector as string) ?? undefined);
    }
    return { frames, partial };
  });
}

type Checked = Record<'any' | 'all' | 'none', { result?: boolean }[]> & { node: { selector: Selector[] } };

async function inView<T>(layer: Layer | undefined, work: () => Promise<T>): Promise<T> {
  showLayer(layer ?? 'dialog');
  const undos = [showPanes(), paintCanvas()];
  return work().finally(() => undos.forEach((undo) => undo()));
}

function keyOf(selector: Selector | undefined): string {
  return unmarked(String(selector));
}

export async function finishAudit(settings: AuditSettings, partials: (PartialResult | null)[]): Promise<Audit> {
  return summarize(await axe().finishRun(partials, { ...optionsOf(settings), ancestry: true }));
}

export function frameElement(selector: Selector): Element | undefined {
  return audited.get(keyOf(selector)) ?? axe().utils.shadowSelect(selector as string) ?? undefined;
}

function contextOf({ ignore, layer }: AuditSettings, given?: ContextObject): ContextObject {
  const context = given ? (JSON.parse(JSON.stringify(given)) as ContextObject) : undefined;
  const exclude = [...((context?.exclude ?? []) as string[]), DEV_TOOLS, ...ignore];
  const roots = given
    ? undefined
    : currentScope()?.roots.filter((root) => root.isConnected && !isIgnored(root, ignore));
  if (roots) return { include: roots.length > 0 ? roots : [document.head], exclude };
  if (given || !layer) return { ...context, exclude };
  if (layer === 'behind') return { exclude: [...exclude, ...modals()] };
  // The nearer of the two wins, so a dialog inside an ignored part must not be included.
  const include = modals().filter((dialog) => !isIgnored(dialog, ignore));
  return include.length > 0 ? { include, exclude } : { include: [document.head], exclude };
}

function optionsOf({ rules }: AuditSettings): RunOptions {
  return {
    runOnly: { type: 'rule', values: withTwins(rules) },
    resultTypes: ['violations', 'incomplete'],
    // Only this rule reads style sheets, which axe would fetch again.
    preload: { assets: rules.includes('css-orientation-lock') ? ['cssom', 'media'] : ['media'], timeout: 3000 },
  };
}

function summarize({ violations, incomplete, passes, inapplicable }: AxeResults): Audit {
  const failures = (results: Result[], review: boolean) =>
    results.flatMap(({ id, impact, nodes }) =>
      nodes.map((node) => ({
        rule: nameOf({ id }),
        review,
        impact: node.impact ?? impact ?? 'moderate',
        target: node.target.map((each) => (typeof each === 'string' ? unmarked(each) : each.map(unmarked))),
        frames: node.ancestry?.slice(0, -1) ?? [],
        detail: oneLine(causesOf(node).join('; '), 300),
        contrast: review ? undefined : contrastOf(id, node),
      })),
    );
  const broken = incomplete.filter(({ error }) => error).map(nameOf);
  const undecided = incomplete.filter(({ error }) => !error);
  const ran = [violations, undecided, passes, inapplicable].flat().map(nameOf);
  return {
    ran: [...new Set(ran)].filter((rule) => !broken.includes(rule)).sort(),
    broken,
    failures: [...failures(violations, false), ...failures(undecided, true)],
  };
}

/** Any one of the checks under `any` would do, and axe's words for the first may not be true of the element. */
function causesOf({ all, none, any }: NodeResult): string[] {
  const ofLabels = any.filter(({ id }) => /^(im|ex)plicit-label$/.test(id));
  const ofLabel = ofLabels.some(({ relatedNodes }) => relatedNodes?.length)
    ? 'Its label has no text'
    : ofLabels[0] && ofLabels[0] === any[0] && 'No label is tied to it, and no attribute names it';
  return [...[...all, ...none].map(({ message }) => message), ofLabel || any[0]?.message].flatMap((text) => text ?? []);
}

function nameOf({ id }: { id: string }): string {
  return `axe/${originalOf(id)}`;
}

function contrastOf(rule: string, node: NodeResult): Contrast | undefined {
  const data = node.any[0]?.data as Record<string, string | undefined> | undefined;
  if (!rule.startsWith('color-contrast') || !data?.fgColor || !data.bgColor) return undefined;
  const required = parseFloat(data.expectedContrastRatio ?? '');
  return { foreground: data.fgColor, background: data.bgColor, ratio: Number(data.contrastRatio), required };
}
