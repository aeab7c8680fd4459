import { useId, useLayoutEffect } from 'preact/hooks';

import { Icon } from '../parts/icon.js';
import { lookOf } from '../parts/outcome.js';
import { useCheckedInView } from '../parts/scroll.js';
import type { Lane, Moment } from './steps.js';

interface Props {
  lanes: Lane[];
  moments: Moment[];
  step: number;
  onStep: (step: number) => void;
}

const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function Timeline({ lanes, moments, step, onStep }: Props) {
  const name = useId();
  const list = useCheckedInView([step, moments.length]);
  const isFirst = step <= 0;
  const isLast = step >= moments.length - 1;
  const spans = lanes.map((lane) => spanOf(lane, moments));

  // Left and right work wherever they have no other job. Up and down scroll the page, except in the timeline.
  useLayoutEffect(() => {
    const move = (event: KeyboardEvent) => {
      const [target, by] = [event.target as Element, MOVES[event.key]];
      const isOurs = target.closest('.timeline') ?? (/Left|Right/.test(event.key) && !target.closest('input'));
      if (!by || !isOurs || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const next = list.current?.querySelectorAll('input')[step + by];
      if (!next) return;
      if (target.closest('.moments')) next.focus();
      onStep(step + by);
    };
    document.addEventListener('keydown', move);
    return () => document.removeEventListener('keydown', move);
  });

  return (
    <section class="card timeline" aria-labelledby={name} style={{ '--lanes': lanes.length }}>
      <div class="timeline-head">
        <h2 id={name}>Timeline</h2>
        <span class="note">{moments.length > 0 && `Step ${step + 1} of ${moments.length}`}</span>
        <div class="row">
          <button class="button" aria-disabled={isFirst} onClick={() => isFirst || onStep(step - 1)}>
            <Icon name="back" />
            Back
          </button>
          <button class="button" aria-disabled={isLast} onClick={() => isLast || onStep(step + 1)}>
            Next
            <Icon name="next" />
          </button>
        </div>
      </div>
      <div class="lane-names" aria-hidden="true">
        {lanes.map((lane) => (
          <span class={lane.kind}>{lane.kind === 'main' ? 'Main' : lane.name}</span>
        ))}
      </div>
      <div ref={list} class="moments" role="radiogroup" aria-label="Steps">
        {moments.map((moment, index) => (
          <label key={index} class={index > step ? 'moment later' : 'moment'}>
            <input type="radio" name={name} checked={index === step} onChange={() => onStep(index)} />
            <span class="rails" aria-hidden="true">
              {lanes.map((lane, column) => (
                <span class={`rail ${lane.kind} ${stretchAt(index, spans[column]!)}`}>
                  {lane === moment.lane && <span class="node">{index + 1}</span>}
                </span>
              ))}
            </span>
            <Caption moment={moment} />
          </label>
        ))}
      </div>
      {moments.length === 0 && <p class="note timeline-empty">No event yet. Add the first one below.</p>}
      <p class="note timeline-keys">The left and right arrow keys move through the steps.</p>
    </section>
  );
}

function Caption({ moment: { lane, deed, object, frame } }: { moment: Moment }) {
  const { tone, icon, word } = lookOf(frame);
  return (
    <span class="caption">
      <span class="deed">
        {lane && <span class="unseen">{lane.name}: </span>}
        <b>{deed}</b> {shortened(object)}
      </span>{' '}
      {word && (
        <span class={`tag ${tone}`}>
          <Icon name={icon} />
          {word}
        </span>
      )}{' '}
      {frame.unmet.length > 0 && (
        <span class="tag red">
          <Icon name="warn" />
          Unexpected
        </span>
      )}
    </span>
  );
}

/** The whole text is in the step's event. */
export function shortened(text: string): string {
  const characters = [...text.slice(0, 200)];
  return characters.length > 60 ? `${characters.slice(0, 56).join('')}…` : text;
}

function spanOf(lane: Lane, moments: Moment[]): [number, number] {
  const isOwn = (moment: Moment) => moment.lane === lane;
  return lane.agent === undefined ? [-1, Infinity] : [moments.findIndex(isOwn), moments.findLastIndex(isOwn)];
}

// A subagent's line runs from its first step to its last.
function stretchAt(index: number, [first, last]: [number, number]): string {
  return `${index > first && index <= last ? 'from-above' : ''} ${index >= first && index < last ? 'to-below' : ''}`;
}
