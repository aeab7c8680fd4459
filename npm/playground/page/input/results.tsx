import type { HostName, ScenarioFrame } from '#wasm/hook';

import type { Functions } from '../../../core/worker.js';
import { useAnnouncement } from '../parts/announcer.js';
import { Icon } from '../parts/icon.js';
import { Fault, Notice } from '../parts/notice.js';
import { Exchanges, HOST_TITLES, isUnchecked, lookOf, Outcome, summaryOf } from '../parts/outcome.js';
import type { ViewProps } from '../state.js';

const MEANINGS: Record<string, string> = {
  'A payload': 'One event, as a host sends it to the hook. You see the reply.',
  'A recording': 'Several events, one after another. You can step through them.',
  'A config': 'It is checked, and can then apply in every view.',
};

export function Guide({ samples, onPick }: { samples: Record<string, string>; onPick: (text: string) => void }) {
  // The buttons go as the result comes, so the focus moves to the sample.
  const pick = (text: string) => {
    onPick(text);
    focusEditor();
  };
  return (
    <div class="card guide">
      <h2>Or start from a sample</h2>
      <ul>
        {Object.entries(samples).map(([name, text]) => (
          <li key={name}>
            <button class="button" onClick={() => pick(text)}>
              <Icon name="file" />
              {name}
            </button>
            <span class="note">{MEANINGS[name]}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Stands in place of the result, which is about the earlier input. */
export function FileFault({ text, onClose }: { text: string; onClose: () => void }) {
  const close = () => {
    onClose();
    focusEditor();
  };
  return (
    <>
      <Fault title="This file was not opened" text={text} />
      <div class="row">
        <button class="button" onClick={close}>
          Go on with the earlier input
        </button>
      </div>
    </>
  );
}

function focusEditor(): void {
  document.querySelector<HTMLElement>('.cm-content')?.focus();
}

/** `text` is the config that was checked. */
type ConfigProps = { checks: ReturnType<Functions['checks']>; text: string } & Pick<ViewProps, 'state' | 'change'>;

export function ConfigResult({ checks, text, state, change }: ConfigProps) {
  const isInUse = state.config === text;
  useAnnouncement(isInUse ? 'This config is in use.' : 'This config is valid.');
  return (
    <Notice tone="green" icon="silent" title="This config is valid">
      {checks.length === 0 && <p>It turns on no opt-in check.</p>}
      {checks.length > 0 && (
        <div>
          <h3 class="eyebrow">Its checks</h3>
          <ul>
            {checks.map(({ name, needsProcess }) => (
              <li key={name}>
                <code>{name}</code>{' '}
                <span class="note">{needsProcess ? 'needs a process, so it cannot run here' : 'runs here'}</span>
              </li>
            ))}
          </ul>
        </div>
      )}
      <div class="row">
        <button class="button primary" aria-disabled={isInUse} onClick={() => change({ config: text })}>
          {isInUse ? 'In use in every view' : 'Use it in every view'}
        </button>
      </div>
    </Notice>
  );
}

interface PlayProps {
  /** The events are a host's own, so the files are a guess. */
  isRecorded: boolean;
  host: HostName;
  frames: ScenarioFrame[];
  onOpen: () => void;
}

export function PlayResult({ isRecorded, host, frames, onOpen }: PlayProps) {
  const only = isRecorded && frames.length === 1 ? frames[0] : undefined;
  const several = isRecorded ? `A recording of ${frames.length} events` : `A scenario of ${steps(frames.length)}`;
  const title = `${only ? 'A payload' : several}, for ${HOST_TITLES[host]}`;
  const unchecked = frames.filter(isUnchecked).length;
  const spoken = frames.filter((frame) => lookOf(frame).word).length - unchecked;
  const unmet = frames.filter((frame) => frame.unmet.length > 0).length;
  useAnnouncement(`${title}. ${only ? summaryOf(only) : ''}`);
  return (
    <>
      <div class="card stack">
        <h2>{title}</h2>
        {!only && (
          <p>
            The hook speaks at {steps(spoken)}.{' '}
            {unchecked > 0 && `It does not understand ${steps(unchecked)}, and checks nothing there. `}
            {unmet > 0 && `The scenario expects otherwise at ${steps(unmet)}.`}
          </p>
        )}
        {isRecorded && (
          <p class="note">The page has none of your files, so it knows only what the events tell of them.</p>
        )}
        <div class="row">
          <a class={only ? 'button' : 'button primary'} href="#session" onClick={onOpen}>
            Open as a session
            <Icon name="next" />
          </a>
        </div>
      </div>
      {only && <Outcome frame={only} />}
      {only && <Exchanges frame={only} />}
    </>
  );
}

function steps(count: number): string {
  return count === 1 ? '1 step' : `${count} steps`;
}
