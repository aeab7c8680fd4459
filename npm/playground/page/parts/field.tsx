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
        type={type}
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
