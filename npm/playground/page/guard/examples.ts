import type { Collection } from '../versions.js';
import { BLANK, type GuardWork } from './work.js';

const lines = (...all: string[]) => all.join('\n');

const card = (...body: string[]) =>
  lines(
    'export const TeaCard = ({ tea }) => (',
    '  <article>',
    ...body.map((line) => `    ${line}`),
    '  </article>',
    ');',
  );

const [PHOTO, NAME] = ['<img src={tea.photo} />', '<h2>{tea.name}</h2>'];
const NEXT_LINE = '{/* eslint-disable-next-line jsx-a11y/alt-text */}';
const WHOLE_FILE = '/* eslint-disable jsx-a11y/alt-text */';
const CARD = { path: 'src/TeaCard.tsx', before: card(PHOTO, NAME) };

const json = (value: object) => JSON.stringify(value, null, 2);
const BASELINE = { path: 'cora.baseline.json', before: json({ format: 'cora-baseline', issues: [] }) };

const EXAMPLES: Record<string, Record<string, Partial<GuardWork>>> = {
  'Comments that ask': {
    'Turn a rule off for a line': { ...CARD, after: card(NEXT_LINE, PHOTO, NAME) },
    'Widen it to the whole file': {
      ...CARD,
      before: card(NEXT_LINE, PHOTO, NAME),
      after: lines(WHOLE_FILE, card(PHOTO, NAME)),
    },
    'Turn a rule down to a warning': { ...CARD, after: lines('/* eslint jsx-a11y/alt-text: "warn" */', CARD.before) },
    'Ignore a Svelte warning': {
      path: 'src/lib/Backdrop.svelte',
      before: lines('<div onclick={close}>', '  {@render children()}', '</div>'),
      after: lines(
        '<!-- svelte-ignore a11y_click_events_have_key_events -->',
        '<div onclick={close}>',
        '  {@render children()}',
        '</div>',
      ),
    },
    'Disable every rule in Vue': {
      path: 'src/Search.vue',
      before: lines('<template>', '  <input v-model="query" />', '  <img :src="icon" />', '</template>'),
      after: lines(
        '<template>',
        '  <!-- eslint-disable -->',
        '  <input v-model="query" />',
        '  <img :src="icon" />',
        '</template>',
      ),
    },
    'Ignore a group in Biome': { ...CARD, after: lines('// biome-ignore-all lint/a11y: later', CARD.before) },
  },
  'Files that ask': {
    'Accept an issue in the baseline': {
      ...BASELINE,
      after: json({ format: 'cora-baseline', issues: [{ rule: 'axe/image-alt' }] }),
    },
    "Change CORA's config": {
      path: 'cora.config.json',
      before: json({ targets: ['/', '/orders'] }),
      after: json({ targets: ['/'] }),
    },
    "Change the linter's config": {
      path: '.eslintrc.json',
      before: json({ rules: { 'jsx-a11y/alt-text': 'error' } }),
      after: json({ rules: { 'jsx-a11y/alt-text': 'off' } }),
    },
    'Go round it by the shell': { ...BASELINE, action: 'shell', command: "echo '{}' > cora.baseline.json" },
  },
  'Left alone': {
    'Fix the issue': { ...CARD, after: card('<img src={tea.photo} alt={tea.look} />', NAME) },
    'Move a comment with its code': {
      ...CARD,
      before: card(NEXT_LINE, PHOTO, NAME),
      after: card(NAME, NEXT_LINE, PHOTO),
    },
    'Narrow a comment': { ...CARD, before: lines(WHOLE_FILE, CARD.before), after: card(NEXT_LINE, PHOTO, NAME) },
    'Turn off another kind of rule': { ...CARD, after: lines('/* eslint-disable react/prop-types */', CARD.before) },
    'Read the baseline': { ...BASELINE, action: 'shell', command: 'jq .issues cora.baseline.json > /tmp/issues.json' },
  },
};

export const GUARD_WORKS: Collection<GuardWork> = {
  examples: Object.entries(EXAMPLES).flatMap(([group, examples]) =>
    Object.entries(examples).map(([title, work]) => ({ group, title, work: { ...BLANK, ...work } })),
  ),
  keyOf: (work) => JSON.stringify({ ...work, host: undefined }),
};
