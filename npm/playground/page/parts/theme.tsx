import { useLayoutEffect, useState } from 'preact/hooks';

import { Icon } from './icon.js';

const KEY = 'cora-theme';
const system = matchMedia('(prefers-color-scheme: dark)');

/** The page follows the system until the user says otherwise. */
export function ThemeButton() {
  const [chosen, setChosen] = useState(() => withStorage((storage) => storage.getItem(KEY)));
  const [systemIsDark, setSystemIsDark] = useState(system.matches);
  const isDark = chosen ? chosen === 'dark' : systemIsDark;

  useLayoutEffect(() => system.addEventListener('change', () => setSystemIsDark(system.matches)), []);
  useLayoutEffect(() => void (document.documentElement.style.colorScheme = chosen ?? ''), [chosen]);

  const toggle = () => {
    const theme = isDark ? 'light' : 'dark';
    setChosen(theme);
    withStorage((storage) => storage.setItem(KEY, theme));
  };
  return (
    <button id="theme" class="button square" aria-pressed={isDark} title="Dark theme" onClick={toggle}>
      <Icon name="moon" />
      <span class="unseen">Dark theme</span>
    </button>
  );
}

// A browser that blocks cookies throws at the mere mention of `localStorage`.
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
