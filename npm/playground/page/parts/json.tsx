interface Props {
  kind: 'event' | 'reply';
  title: string;
  value: unknown;
  isOpen?: boolean;
}

/** Indented for reading. */
export function Json({ kind, title, value, isOpen }: Props) {
  return (
    <details class={kind} open={isOpen}>
      <summary>{title}</summary>
      <pre>{JSON.stringify(value, null, 2).split('\n').map(line)}</pre>
    </details>
  );
}

// A line that wraps hangs below its own start.
function line(text: string) {
  const [, indent = '', key, rest] = /^( *)("(?:[^"\\]|\\.)*"(?=:))?(.*)/s.exec(text) ?? [];
  return (
    <span class="json-line" style={{ '--depth': Math.min(indent.length / 2, 6) }}>
      {key && <span class="code-name">{key}</span>}
      {rest}
    </span>
  );
}
