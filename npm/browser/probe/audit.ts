import type { AxeResults, ContextObject, NodeResult, PartialResult, Result, RunOptions } from 'axe-core';

import type { Contrast, RuleFacts } from '#wasm/tools';

import { axe } from './axe.js';
import { DEV_TOOLS, oneLine } from './tree.js';

export interface AuditSettings {
  /** Rules that the config switches on or off, by axe's id. */
  rules: Record<string, boolean>;
  ignore: string[];
}

/** A selector, after those of the shadow hosts around its element. */
export type Selector = string | string[];

export interface Audit {
  ran: string[];
  rules: Record<string, RuleFacts>;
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

const WCAG_A_AND_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** The elements of the last audit, which spares looking each one up by its selector. */
const audited = new Map<string, Element | undefined>();

export function ruleIds(): string[] {
  return axe()
    .getRules()
    .map((rule) => rule.ruleId);
}

/** Audits a page without frames. It is much quicker than `auditFrame`, which describes every element that passes. */
export async function audit(settings: AuditSettings): Promise<Audit> {
  const results = await axe().run(contextOf(settings), { ...optionsOf(settings), elementRef: true, iframes: false });
  for (const { nodes } of [...results.violations, ...results.incomplete]) {
    for (const { target, element } of nodes) audited.set(String(target[0]), element);
  }
  return summarize(results);
}

export async function auditFrame(settings: AuditSettings, given?: ContextObject): Promise<FrameAudit> {
  const frames = axe().utils.getFrameContexts(contextOf(settings, given)) as FrameAudit['frames'];
  return { frames, partial: await axe().runPartial(contextOf(settings, given), optionsOf(settings)) };
}

export async function finishAudit(settings: AuditSettings, partials: (PartialResult | null)[]): Promise<Audit> {
  return summarize(await axe().finishRun(partials, { ...optionsOf(settings), ancestry: true }));
}

export function frameElement(selector: Selector): Element | undefined {
  return audited.get(String(selector)) ?? axe().utils.shadowSelect(selector as string) ?? undefined;
}

function contextOf({ ignore }: AuditSettings, given?: ContextObject): ContextObject {
  const context = structuredClone(given);
  return { ...context, exclude: [...((context?.exclude ?? []) as string[]), DEV_TOOLS, ...ignore] };
}

function optionsOf({ rules }: AuditSettings): RunOptions {
  return {
    runOnly: { type: 'tag', values: WCAG_A_AND_AA },
    rules: Object.fromEntries(Object.entries(rules).map(([id, enabled]) => [id, { enabled }])),
    resultTypes: ['violations', 'incomplete'],
    // Only this rule reads style sheets, which axe would fetch again.
    preload: { assets: rules['css-orientation-lock'] ? ['cssom', 'media'] : ['media'], timeout: 3000 },
  };
}

function summarize({ violations, incomplete, passes, inapplicable }: AxeResults): Audit {
  const failures = (results: Result[], review: boolean) =>
    results.flatMap(({ id, impact, nodes }) =>
      nodes.map((node) => ({
        rule: `axe/${id}`,
        review,
        impact: node.impact ?? impact ?? 'moderate',
        target: node.target,
        frames: node.ancestry?.slice(0, -1) ?? [],
        detail: oneLine(
          [...node.all, ...node.none, ...node.any.slice(0, 1)].map(({ message }) => message).join('; '),
          300,
        ),
        contrast: review ? undefined : contrastOf(id, node),
      })),
    );
  return {
    ran: [...new Set([violations, incomplete, passes, inapplicable].flat().map(({ id }) => `axe/${id}`))].sort(),
    rules: Object.fromEntries([...violations, ...incomplete].map((result) => [`axe/${result.id}`, factsOf(result)])),
    failures: [...failures(violations, false), ...failures(incomplete, true)],
  };
}

function factsOf({ help, helpUrl, tags }: Result): RuleFacts {
  const wcag = tags.flatMap((tag) => /^wcag(\d)(\d)(\d+)$/.exec(tag)?.slice(1).join('.') ?? []);
  return { help, helpUrl: helpUrl.replace(/\?.*/, ''), wcag };
}

function contrastOf(rule: string, node: NodeResult): Contrast | undefined {
  const data = node.any[0]?.data as Record<string, string | undefined> | undefined;
  if (!rule.startsWith('color-contrast') || !data?.fgColor || !data.bgColor) return undefined;
  const required = parseFloat(data.expectedContrastRatio ?? '');
  return { foreground: data.fgColor, background: data.bgColor, ratio: Number(data.contrastRatio), required };
}
