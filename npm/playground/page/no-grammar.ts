// The build puts this in place of `@codemirror/language` and `@lezer/common`, which would be a tenth of the page's
// script. The editors have no grammar, and Backspace is the one bound key whose command asks those packages anything.
export const getIndentUnit = () => 2;

const unused = undefined;
export {
  unused as getIndentation,
  unused as IndentContext,
  unused as indentString,
  unused as indentUnit,
  unused as matchBrackets,
  unused as NodeProp,
  unused as syntaxTree,
};
