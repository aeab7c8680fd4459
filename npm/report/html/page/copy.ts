/** A report that is served over plain HTTP has no clipboard, so there the text is offered to be copied by hand. */
export async function copyIssue(button: HTMLElement): Promise<void> {
  const [markdown = '', status] = [button.dataset.markdown, button.nextElementSibling as Element];
  try {
    await navigator.clipboard.writeText(markdown);
    status.textContent = 'Copied.';
  } catch {
    const field = Object.assign(document.createElement('textarea'), { value: markdown, readOnly: true, rows: 10 });
    field.ariaLabel = 'The issue in Markdown';
    button.parentElement?.querySelector('textarea')?.remove();
    status.after(field);
    status.textContent = 'The browser refused. Copy the selected text.';
    field.focus();
    field.select();
  }
}
