// Strokes on a 24 by 24 grid. Each kind of decision has an outline of its own, so none depends on its colour.
const PATHS = {
  ask: 'M12 2 22 12 12 22 2 12ZM9.7 10a2.3 2.3 0 1 1 3.4 2c-.7.4-1.1.7-1.1 1.4M12 16.3v.1',
  deny: 'M8.3 3h7.4L21 8.3v7.4L15.7 21H8.3L3 15.7V8.3ZM8 12h8',
  again: 'M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5',
  tell: 'M4 5h16v11h-9l-4 4v-4H4ZM8 9h8M8 12.3h5',
  warn: 'M12 3.5 22 20H2ZM12 10v4.5M12 17.2v.1',
  silent: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM8 12.3l2.8 2.8L16 9.6',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM12 7.5V12l3 2',
  link: 'M10 14a4 4 0 0 0 5.7 0l3.5-3.5a4 4 0 0 0-5.7-5.7l-1 1M14 10a4 4 0 0 0-5.7 0l-3.5 3.5a4 4 0 0 0 5.7 5.7l1-1',
  download: 'M12 4v11M7.5 10.5 12 15l4.5-4.5M5 20h14',
  upload: 'M12 15V4M7.5 8.5 12 4l4.5 4.5M5 20h14',
  moon: 'M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5Z',
  back: 'm14.5 6-6 6 6 6',
  next: 'm9.5 6 6 6-6 6',
  down: 'm6 9.5 6 6 6-6',
  plus: 'M12 5v14M5 12h14',
  remove: 'M6 6l12 12M18 6 6 18',
  file: 'M6 3h8l4 4v14H6ZM14 3v4h4',
};

export type IconName = keyof typeof PATHS;

/** Decoration only: its meaning is always in text too. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
