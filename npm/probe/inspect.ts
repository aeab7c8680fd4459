// The page's side of `inspect`. Both go by the elements of the last survey.
import { isSelector } from './content.js';
import { elementAt } from './survey.js';

/** Each element, then its own texts. */
export function surveyedNodes(): Node[][] {
  return surveyed().map((element) => [element, ...[...element.childNodes].filter(isText)]);
}

/** Their indexes, or `null` for what is no selector. */
export function surveyedMatches(selector: string): number[] | null {
  return isSelector(selector) ? surveyed().flatMap((element, index) => (element.matches(selector) ? index : [])) : null;
}

function surveyed(): Element[] {
  const elements: Element[] = [];
  for (let element; (element = elementAt(elements.length));) elements.push(element);
  return elements;
}

function isText(node: Node): boolean {
  return node.nodeType === Node.TEXT_NODE;
}
