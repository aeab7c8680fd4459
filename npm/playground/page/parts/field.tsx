interface Props {
  label: string;
  type?: 'text' | 'search';
  isPath?: boolean;
  value: string;
  onInput: (value: string) => void;
}

export function Field({ label, type = 'text', isPath, value, onInput }: Props) {
  return (
    <label class="field">
      <span class="label">{label}</span>
      <input
        // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-assertion -- Preact's types take one kind of input at a time.
        type={type as 'text'}
        class={isPath ? 'path' : undefined}
        value={value}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}
