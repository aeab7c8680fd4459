// A form is emptied before it is submitted, so that it shows its errors.
import { isRendered, TEXT_FIELDS } from '../focus.js';
import { allElements } from '../tree.js';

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
