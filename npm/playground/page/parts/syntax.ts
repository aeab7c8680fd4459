import { HighlightStyle, LRLanguage, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { parser as css } from '@lezer/css';
import { tags } from '@lezer/highlight';
import { configureNesting, parser as html } from '@lezer/html';
import { parser as javascript } from '@lezer/javascript';

const script = javascript.configure({ dialect: 'jsx ts' });
const nested = configureNesting([
  { tag: 'script', parser: script },
  { tag: 'style', parser: css },
]);

const LANGUAGES = [
  [/\.[cm]?[jt]sx?$/i, script],
  [/\.json[cl]?$/i, javascript.configure({ top: 'SingleExpression' })],
  [/\.(html?|vue|svelte|astro)$/i, html.configure({ dialect: 'selfClosing', wrap: nested })],
  [/\.(s?css|less)$/i, css],
] as const;

const languages = LANGUAGES.map(([names, parser]) => ({ names, language: LRLanguage.define({ parser }) }));

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: 'code-comment' },
    { tag: [tags.keyword, tags.bool, tags.null, tags.number], class: 'code-keyword' },
    { tag: [tags.string, tags.attributeValue, tags.regexp], class: 'code-string' },
    { tag: [tags.tagName, tags.typeName, tags.className, tags.definition(tags.propertyName)], class: 'code-name' },
  ]),
);

export function languageOf(path: string): Extension {
  return languages.find(({ names }) => names.test(path))?.language ?? [];
}
