import type { HostName, Scenario, ScenarioFrame, ScenarioStep } from '#wasm/hook';

import { useCore } from '../engine.js';
import { useAnnouncement } from '../parts/announcer.js';
import { Choice } from '../parts/choice.js';
import { Gallery } from '../parts/gallery.js';
import { Icon } from '../parts/icon.js';
import { focusHeading, Intro } from '../parts/intro.js';
import { NoValue } from '../parts/notice.js';
import { Exchanges, HOST_TITLES, lookOf, Outcome, summaryOf } from '../parts/outcome.js';
import { OwnConfig } from '../parts/own-config.js';
import { Prose } from '../parts/prose.js';
import { asTest, withConfig, withoutExpectations } from '../scenario.js';
import type { State, ViewProps } from '../state.js';
import { withVersion } from '../versions.js';
import { Adder } from './adder.js';
import { Holdings } from './holdings.js';
import { fixerSettingsOf, withAttemptsCounted } from './settings.js';
import { type Moment, timelineOf } from './steps.js';
import { shortened, Timeline } from './timeline.js';
import { hostsOf, SESSION_WORKS, type SessionWork, workOf } from './work.js';

export function SessionView({ state, change, updateAddress }: ViewProps) {
  const work = state.session;
  const played = useCore('play', { scenario: withConfig(work.scenario, state.config), host: work.host });
  const onChange = (session: SessionWork) =>
    change({ session, ownSessions: withVersion(SESSION_WORKS, state.ownSessions, session, work) });

  return (
    <div class="view">
      <Intro
        title="Step through a session"
        updateAddress={updateAddress}
        test={played && (() => asTest(played.input.scenario, played.input.host, played.value))}
      >
        After UI edits, the hook has a fixer scan the pages and verify each fix.
      </Intro>
      <Gallery
        name="Scenarios"
        works={SESSION_WORKS}
        own={state.ownSessions}
        shown={work}
        onPick={({ scenario }) => change({ session: workOf(scenario, work.host) })}
      />
      <div class="stack" aria-busy={played?.isStale}>
        <OwnConfig state={state} change={change} />
        {played?.value ? (
          <Playback
            work={work}
            {...played.input}
            frames={played.value}
            isStale={played.isStale}
            onChange={onChange}
            draft={state.draft}
            onDraft={(draft) => change({ draft })}
          />
        ) : (
          <NoValue answer={played} refusal="This scenario cannot be played" />
        )}
      </div>
    </div>
  );
}

interface PlaybackProps {
  work: SessionWork;
  /** What was played, which the core has found to be well formed. It may be a moment older than `work`. */
  scenario: Scenario;
  host: HostName;
  frames: ScenarioFrame[];
  isStale: boolean;
  onChange: (work: SessionWork) => void;
  draft: State['draft'];
  onDraft: (draft: State['draft']) => void;
}

function Playback({ work, scenario, host, frames, onChange, ...adding }: PlaybackProps) {
  const { lanes, moments } = timelineOf(scenario.steps ?? [], frames, host);
  const step = Math.min(work.step, moments.length - 1);
  const moment = moments[step];
  const note = scenario.steps?.[step]?.note;
  useAnnouncement(moment && `${headingOf(moment, step)}. ${summaryOf(moment.frame)}`);

  const steps = work.scenario.steps ?? [];
  const add = (added: ScenarioStep) => {
    const title = 'A session made in the playground';
    const counted = withAttemptsCounted({ ...work.scenario, steps: [...steps, added] }).at(-1)!;
    onChange({ ...work, scenario: { ...work.scenario, title, steps: [...steps, counted] }, step: steps.length });
  };
  const remove = () => {
    const rest = withoutExpectations({ ...work.scenario, steps: steps.toSpliced(step, 1) });
    onChange({ ...work, scenario: rest, step: Math.max(step - 1, 0) });
    if (steps.length === 1) focusHeading();
  };
  const hosts = Object.fromEntries([...hostsOf(scenario), host].map((name) => [name, HOST_TITLES[name]]));

  return (
    <>
      <div class="fields scenario-head">
        <p>
          <span class="label">Scenario</span>
          <span class="scenario-title">
            <Prose text={scenario.title || 'Untitled'} />
          </span>
        </p>
        <Choice legend="Host" options={hosts} value={work.host} onChange={(host) => onChange({ ...work, host })} />
      </div>
      <div class="playback">
        <Timeline lanes={lanes} moments={moments} step={step} onStep={(step) => onChange({ ...work, step })} />
        {moment && (
          <section class="stack results" aria-labelledby="step">
            <div class="card step-head">
              <h2 id="step">{headingOf(moment, step)}</h2>
              <button class="button" onClick={remove}>
                <Icon name="remove" />
                Remove step
              </button>
              {note && <p class="note">{note}</p>}
            </div>
            <Outcome frame={moment.frame} />
            <Holdings frame={moment.frame} lanes={lanes} />
            <Exchanges frame={moment.frame} />
          </section>
        )}
        <Adder
          {...adding}
          host={host}
          steps={scenario.steps ?? []}
          lanes={lanes}
          state={frames.at(-1)?.state}
          scansAtStop={fixerSettingsOf(scenario).scansAtStop}
          onAdd={add}
        >
          {moment && <Answer moment={moment} step={step} />}
        </Adder>
      </div>
    </>
  );
}

/** The step's outcome may be far from the buttons, so its title stands by them too. */
function Answer({ moment, step }: { moment: Moment; step: number }) {
  const { tone, icon, title } = lookOf(moment.frame);
  return (
    <p class={`answer ${tone}`}>
      <Icon name={icon} />
      Step {step + 1}: {title}
    </p>
  );
}

function headingOf({ lane, deed, object }: Moment, step: number): string {
  const isEventName = /[a-z][A-Z]|^Stop$|^An /.test(deed);
  const action = !lane ? deed : isEventName ? `${lane.name}, ${deed}` : `${lane.name} ${deed.toLowerCase()}`;
  return `Step ${step + 1}: ${action} ${shortened(object)}`.trim();
}
