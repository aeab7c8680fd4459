import { useId, useState } from 'preact/hooks';

import type { Collection } from '../versions.js';
import { useAnnouncement } from './announcer.js';
import { Field } from './field.js';
import { Icon } from './icon.js';
import { Prose } from './prose.js';
import { useCheckedInView } from './scroll.js';

const SHORT_LIST = 20;

export interface Exhibit<Work> {
  group: string;
  title: string;
  work: Work;
}

interface Props<Work> {
  name: string;
  works: Collection<Work>;
  /** The user's own work, which stays in the list while they look at others. */
  own: Work[];
  shown: Work;
  onPick: (work: Work) => void;
}

/** One radio group, so it is one stop for Tab. On a narrow screen it folds away. */
export function Gallery<Work>({ name, works: { examples, keyOf }, own, shown, onPick }: Props<Work>) {
  const id = useId();
  const [isOpen, setOpen] = useState(false);
  const [search, setSearch] = useState('');
  const versions = own.map((work, at) => ({ group: 'Yours', title: `Your version${at ? ` ${at + 1}` : ''}`, work }));
  const [all, key] = [[...versions, ...examples], keyOf(shown)];
  const current = all.find(({ work }) => keyOf(work) === key);
  const words = search.toLowerCase().split(' ');
  const found = all.filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)));
  const groups = [...new Set(found.map(({ group }) => group))];
  useAnnouncement(search && `${found.length} found`);

  const list = useCheckedInView([current?.title, isOpen]);

  return (
    <section class="gallery" aria-label={name}>
      <button class="gallery-toggle" aria-expanded={isOpen} aria-controls={id} onClick={() => setOpen(!isOpen)}>
        <span>
          <span class="label">{name}</span> <Prose text={current?.title ?? ''} />
        </span>
        <Icon name="down" />
      </button>
      <div id={id} ref={list} class="gallery-list">
        {examples.length > SHORT_LIST && (
          <Field label="Find a scenario" type="search" value={search} onInput={setSearch} />
        )}
        {found.length === 0 && <p class="note">No title has those words.</p>}
        {groups.map((group) => (
          <fieldset key={group}>
            <legend class="eyebrow">{group}</legend>
            {found
              .filter((exhibit) => exhibit.group === group)
              .map((exhibit) => (
                <label key={exhibit.title}>
                  <input type="radio" name={id} checked={exhibit === current} onChange={() => onPick(exhibit.work)} />
                  <Prose text={exhibit.title} />
                </label>
              ))}
          </fieldset>
        ))}
      </div>
    </section>
  );
}
