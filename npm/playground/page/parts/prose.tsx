/** Sets what stands between backticks as code. Nothing else in the text has a meaning. */
export function Prose({ text }: { text: string }) {
  return <>{text.split(/`([^`\n]+)`/).map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</>;
}
