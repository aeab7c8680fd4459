// One pattern colours scripts, markup and JSON alike. Real grammars would take a tenth of the page's size limit.
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from '@codemirror/view';

const KINDS = {
  comment: /\/\*.*?(?:\*\/|$)|<!--.*?(?:-->|$)|(?<!:)\/\/.*/,
  name: /(?<=<\/?)[a-zA-Z][\w.-]*|"(?:[^"\\]|\\.){0,200}"(?=:)/,
  string: /"(?:[^"\\]|\\.)*"?|(?<!\w)'[^']*'?/,
  keyword: /\b(?:async|await|const|else|export|false|function|if|import|let|null|return|true)\b/,
};

const marks = Object.keys(KINDS).map((kind) => Decoration.mark({ class: `code-${kind}` }));
const groups = Object.values(KINDS).map(({ source }) => `(${source})`);

const matcher = new MatchDecorator({
  regexp: new RegExp(groups.join('|'), 'g'),
  decoration: (match) => marks[match.slice(1).findIndex(Boolean)] ?? null,
});

export const highlighting = ViewPlugin.define(
  (view) => ({
    marks: matcher.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = matcher.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);
