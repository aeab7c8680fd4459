// A form is emptied before it is submitted, so that it shows its errors.
import { isRendered } from '../focus.js';
import { allElements } from '../tree.js';

const TEXT_FIELDS = `textarea, input:not([type=button], [type=submit], [type=reset], [type=image], [type=checkbox],
  [type=radio], [type=range], [type=color], [type=file], [type=hidden])`;

/** Those of all forms that a person could empty. */
export function filledFields(): HTMLInputElement[] {
  const fields = allElements().filter((each): each is HTMLInputElement => each.matches(TEXT_FIELDS));
  return fields.filter(
    (field) =>
      field.form &&
      field.value &&
      !field.readOnly &&
      !field.disabled &&
      isRendered(field) &&
      field.ariaHidden !== 'true',
  );
}

/** React hears of a value only where it is set past its own setter. */
export function emptyForm(form: HTMLFormElement): void {
  for (const field of filledFields().filter((each) => each.form === form)) {
    Reflect.set(Object.getPrototypeOf(field) as object, 'value', '', field);
    for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}
