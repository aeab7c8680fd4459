import { useId } from 'preact/hooks';

interface Props<Value extends string> {
  legend: string;
  options: Partial<Record<Value, string>>;
  value: Value;
  onChange: (value: Value) => void;
}

/** Radio buttons in a row. */
export function Choice<Value extends string>({ legend, options, value, onChange }: Props<Value>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend class="label">{legend}</legend>
      <div>
        {(Object.entries(options) as [Value, string][]).map(([option, label]) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
