import { withAxeTree } from '../../axe.js';
import { roleAndName } from '../../describe.js';
import { isTabbable } from '../../focus.js';
import { allElements, isIgnored } from '../../tree.js';

const CLOSES = /^\W*(close|dismiss|cancel$|[×✕✖x]$)/i;

/** By its name, or else the icon with no name that comes first in the modal. */
export function closeButtonOf(modal: Element, ignore: string[]): Element | undefined {
  const isButton = (each: Element) => each.matches('button,[role=button],a[href]') && isTabbable(each);
  const buttons = allElements(modal).filter((each) => isButton(each) && !isIgnored(each, ignore));
  const names = withAxeTree(() => buttons.map((button) => roleAndName(button).name));
  const named = buttons.find((_, at) => CLOSES.test(names[at] ?? ''));
  return named ?? (!names[0] && buttons[0]?.matches(':not([type=submit]):has(svg,i,img)') ? buttons[0] : undefined);
}
