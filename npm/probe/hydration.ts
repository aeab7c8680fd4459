import { hasReactRoot } from './frameworks/react-work.js';

/** The framework that rendered this page on the server and asked to be started, if it has not started. */
export function unhydrated(): string | undefined {
  const isNext = '__next_f' in window || document.getElementById('__NEXT_DATA__') !== null;
  if (isNext && !hasReactRoot()) return 'Next.js';
  const nuxt = document.getElementById('__NUXT_DATA__') && document.getElementById('__nuxt');
  if (nuxt && !('__vue_app__' in nuxt)) return 'Nuxt';
  const starts = (script: HTMLScriptElement) => script.text.includes('__sveltekit_') && script.text.includes('.start(');
  // SvelteKit adds this live region once it has mounted.
  return [...document.scripts].some(starts) && !document.getElementById('svelte-announcer') ? 'SvelteKit' : undefined;
}
