import type { ComponentChildren } from 'preact';

import type { Answer } from '../../../core/worker.js';
import { useAnnouncement } from './announcer.js';
import { Icon, type IconName } from './icon.js';
import { Prose } from './prose.js';

export type Tone = 'amber' | 'red' | 'blue' | 'green';

interface Props {
  id?: string;
  tone: Tone;
  icon: IconName;
  title: string;
  children: ComponentChildren;
}

export function Notice({ id, tone, icon, title, children }: Props) {
  return (
    <div id={id} class={`notice ${tone}`}>
      <h2>
        <Icon name={icon} />
        {title}
      </h2>
      <div class="notice-body stack">{children}</div>
    </div>
  );
}

interface FaultProps {
  id?: string;
  title: string;
  text: string;
  /** Nothing is wrong, but something is yet to be typed. */
  isBlank?: boolean;
}

export function Fault({ id, title, text, isBlank }: FaultProps) {
  useAnnouncement(`${title}. ${text}`);
  return (
    <Notice id={id} tone={isBlank ? 'blue' : 'red'} icon={isBlank ? 'tell' : 'warn'} title={title}>
      <p class="said">
        <Prose text={text} />
      </p>
    </Notice>
  );
}

/** Stands where a value would, until there is one or where there can be none. */
export function NoValue({ id, answer, refusal }: { id?: string; answer?: Answer<unknown>; refusal: string }) {
  if (answer?.error !== undefined) return <Fault id={id} title={refusal} text={answer.error} />;
  if (answer?.crash !== undefined) {
    const next = 'Your input is safe, and the next change starts CORA afresh. To report this, copy the link.';
    return <Fault id={id} title="CORA crashed on this input" text={`${next}\nThe cause: ${answer.crash}`} />;
  }
  if (answer?.unloaded !== undefined) {
    const text = `Reload the page to try again. The cause: ${answer.unloaded}`;
    return <Fault id={id} title="The hook could not be loaded" text={text} />;
  }
  return (
    <p class="card note" aria-busy="true">
      Loading the hook…
    </p>
  );
}
