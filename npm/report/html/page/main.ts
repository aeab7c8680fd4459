// The report's script. It shows the view that the address names.
import { type View, viewLink, viewOf } from '../view.js';
import { copyIssue } from './copy.js';
import { showIssues } from './list.js';

const fields = [...document.querySelectorAll<HTMLInputElement>('.controls [name]')];
let view: View = {};

function show(next: View): void {
  view = next;
  for (const field of fields) field.value = view[field.name as keyof View] ?? '';
  for (const link of document.querySelectorAll<HTMLAnchorElement>('[data-by]')) {
    link.href = viewLink({ ...view, by: link.dataset.by, open: undefined });
    link.ariaCurrent = link.dataset.by === (view.by ?? 'cause') ? 'true' : null;
  }
  showIssues(view);
}

function follow(): void {
  const named = viewOf(location.hash);
  const target = named ? undefined : document.getElementById(location.hash.slice(1));
  const isOfIssues = target?.closest('#by-cause');
  // A link to another part of the report leaves the list as it is.
  show(named ?? (target && !isOfIssues ? view : {}));
  if (target && isOfIssues) reveal(target);
  else if (named && !document.activeElement?.closest('.controls')) {
    const group = document.querySelector('#regrouped > [open]');
    if (group) reveal(group);
    else goTo(document.getElementById('issues'));
  }
}

function reveal(target: Element): void {
  for (let outer = target.closest('details'); outer; outer = outer.parentElement?.closest('details') ?? null)
    outer.open = true;
  goTo(target.closest('details')?.querySelector('summary'));
}

function goTo(element?: HTMLElement | null): void {
  element?.focus();
  element?.scrollIntoView();
}

function filter(): void {
  show({ by: view.by, ...Object.fromEntries(fields.map(({ name, value }) => [name, value])) });
  history.replaceState(null, '', viewLink(view));
}

if (fields.length > 0) {
  document.documentElement.classList.add('has-script');
  for (const field of fields) field.addEventListener('input', filter);
  addEventListener('hashchange', follow);
  addEventListener('click', ({ target }) => {
    const control = (target as Element).closest<HTMLElement>('[data-markdown], a[href^="#"]');
    if (control?.dataset.markdown) void copyIssue(control);
    // The browser tells of no change then.
    else if (control?.getAttribute('href') === location.hash) setTimeout(follow);
  });
  follow();
}
