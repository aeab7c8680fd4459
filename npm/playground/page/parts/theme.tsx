import { useLayoutEffect, useState } from 'preact/hooks';

import { withStorage } from '../storage.js';
import { Icon } from './icon.js';

const KEY = 'cora-theme';
const system = matchMedia('(prefers-color-scheme: dark)');

/** The page follows the system until the user says otherwise. */
export function ThemeButton() {
  const [chosen, setChosen] = useState(() => withStorage(() => localStorage.getItem(KEY)));
  const [systemIsDark, setSystemIsDark] = useState(system.matches);
  const isDark = chosen ? chosen === 'dark' : systemIsDark;

  useLayoutEffect(() => system.addEventListener('change', () => setSystemIsDark(system.matches)), []);
  useLayoutEffect(() => void (document.documentElement.style.colorScheme = chosen ?? ''), [chosen]);

  const toggle = () => {
    const theme = isDark ? 'light' : 'dark';
    setChosen(theme);
    withStorage(() => localStorage.setItem(KEY, theme));
  };
  return (
    <button id="theme" class="button square" aria-pressed={isDark} title="Dark theme" onClick={toggle}>
      <Icon name="moon" />
      <span class="unseen">Dark theme</span>
    </button>
  );
}
