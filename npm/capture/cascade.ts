// Which of the declarations that match an element is in force, from the DevTools protocol's account of them.
import type { Declaration } from '../sources/styles.js';

interface Style {
  styleSheetId?: string;
  cssProperties: {
    name: string;
    value: string;
    important?: boolean;
    parsedOk?: boolean;
    disabled?: boolean;
    range?: { startLine: number };
  }[];
}

/** The styles of one element, the weakest rule first. */
export interface Matched {
  inlineStyle?: Style;
  matchedCSSRules?: { rule: { origin: string; selectorList: { text: string }; style: Style } }[];
}

export type Winner = Declaration & { sheetId?: string; isBrowsers: boolean; level: number };

/** `levels` are the styles of an element and then of each ancestor, and `from` is the first that counts. */
export function winnerOf(property: string, levels: Matched[], from: number): Winner | undefined {
  for (const [level, { matchedCSSRules = [], inlineStyle }] of [...levels.entries()].slice(from)) {
    const inline = {
      origin: 'inline',
      selectorList: { text: '[style]' },
      style: { cssProperties: inlineStyle?.cssProperties ?? [] },
    };
    const rules: { origin: string; selectorList: { text: string }; style: Style }[] = [
      ...matchedCSSRules.map(({ rule }) => rule),
      inline,
    ];
    const declared = rules.flatMap(({ origin, selectorList, style }) => {
      const own = style.cssProperties.filter(
        ({ name, parsedOk, disabled }) => name === property && parsedOk !== false && !disabled,
      );
      // A rule that has source text lists each property twice, once with its place.
      const { value, important, range } = own.findLast((each) => each.range) ?? own.at(-1) ?? {};
      if (value === undefined) return [];
      const where = { selector: selectorList.text, sheetId: style.styleSheetId, line: range && range.startLine + 1 };
      return { property, value, important, ...where, level, isBrowsers: origin === 'user-agent' };
    });
    const winner = declared.findLast(({ important }) => important) ?? declared.at(-1);
    if (winner && !/^(inherit|unset|currentcolor)\b/i.test(winner.value.trim())) return winner;
  }
  return undefined;
}

/** Follows `var()` to the custom property that holds the colour itself. */
export function holderOf(winner: Winner, levels: Matched[], depth = 0): Winner | undefined {
  const name = /^(?:[a-z-]+\(\s*)?var\(\s*(--[^\s,)]+)/i.exec(winner.value.trim())?.[1];
  const holder = name && depth < 10 ? winnerOf(name, levels, winner.level) : undefined;
  return holder && (holderOf(holder, levels, depth + 1) ?? holder);
}
