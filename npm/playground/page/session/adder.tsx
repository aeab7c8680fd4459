import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

import type { FixerStatus, HostName, ScenarioStep, SessionStatus } from '#wasm/hook';

import { hostNamed } from '../../../core/hosts.js';
import { Choice } from '../parts/choice.js';
import { Field } from '../parts/field.js';
import type { State } from '../state.js';
import { useSteadyButton } from './steady.js';
import type { Lane } from './steps.js';

/** What the hook's own scan may find, under `fixer.when: "issues"`. */
const SCANS = {
  clean: { outcome: 'clean', summary: 'No new accessibility issue on /.' },
  'an issue': { outcome: 'not-clean', summary: 'The scan found an issue.', issues: ['a11e01 example-rule on /'] },
};

interface Props {
  host: HostName;
  steps: ScenarioStep[];
  lanes: Lane[];
  /** After the last step. */
  state: SessionStatus | null | undefined;
  /** The steps and the state are a moment old. */
  isStale: boolean;
  scansAtStop: boolean;
  draft: State['draft'];
  onDraft: (draft: State['draft']) => void;
  onAdd: (step: ScenarioStep) => void;
  children: ComponentChildren;
}

/** Buttons that add the next event. */
export function Adder({ host, steps, lanes, state, isStale, scansAtStop, draft, onDraft, onAdd, children }: Props) {
  const { prompt, file } = draft;
  const holdStill = useSteadyButton(!isStale);
  const [chosen, setChosen] = useState('');

  // Only a fixer that a scenario names can be made to act. A recorded one has the host's own id.
  const running = state?.fixers.filter(({ id, running }) => running && id.startsWith('fixer')) ?? [];
  const fixer = running.find(({ id }) => id === chosen) ?? running.at(-1);
  const names = running.map(({ id }) => [id, lanes.find(({ agent }) => agent === id)?.name ?? id] as const);
  const edit = file.trim() ? { write: file.trim(), text: `<p>Version ${steps.length + 1}</p>\n` } : undefined;

  const button = (label: string, step: ScenarioStep | undefined) => (
    <button
      class="button"
      aria-disabled={!step}
      onClick={({ currentTarget }) => {
        if (!step) return;
        holdStill(currentTarget);
        onAdd(step);
      }}
    >
      {label}
    </button>
  );
  const byFixer = (label: string, step: ScenarioStep | undefined) =>
    button(label, fixer && step && { by: fixer.id, ...step });

  return (
    <section class="card stack adder" aria-labelledby="adder">
      <h2 id="adder">Add the next event</h2>
      {children}
      <div class="fields">
        <Field label="Prompt" value={prompt} onInput={(prompt) => onDraft({ prompt, file })} />
        <Field label="File" isPath value={file} onInput={(file) => onDraft({ prompt, file })} />
      </div>
      <Actor name="User">
        {button('Send the prompt', { prompt })}
        {button('Wait ten minutes', { wait: 10 })}
      </Actor>
      <Actor name="Main agent">
        {button('Edit the file', edit)}
        {hostNamed(host)?.hasFixer && button('Start the fixer', { by: newFixer(steps), start: true })}
        {scansAtStop
          ? Object.entries(SCANS).map(([name, scanned]) => button(`Stop, scan: ${name}`, { stop: true, scanned }))
          : button('Stop', { stop: true })}
      </Actor>
      {hostNamed(host)?.hasFixer && (
        <Actor name={fixer ? 'Fixer' : 'Fixer (none is running)'}>
          {byFixer('Scan', { scan: ['/'] })}
          {byFixer('Fix the file', edit)}
          {byFixer('Verify: fixed', fixer && verification(fixer, true))}
          {byFixer('Verify: not fixed', fixer && verification(fixer, false))}
          {byFixer('Finish', { stop: true })}
          {byFixer('Cancel', { cancel: true })}
        </Actor>
      )}
      {running.length > 1 && (
        <Choice legend="Which fixer" options={Object.fromEntries(names)} value={fixer!.id} onChange={setChosen} />
      )}
    </section>
  );
}

function Actor({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <fieldset>
      <legend class="eyebrow">{name}</legend>
      <div class="row">{children}</div>
    </fieldset>
  );
}

function newFixer(steps: ScenarioStep[]): string {
  const taken = new Set(steps.map(({ by }) => by));
  let number = 1;
  while (taken.has(`fixer-${number}`)) number++;
  return `fixer-${number}`;
}

/** Another attempt at the issue that is still open, or a first at a new one. */
function verification({ issues }: FixerStatus, isFixed: boolean): ScenarioStep {
  const open = issues.findLast(({ outcome, attemptsLeft }) => outcome === 'not-fixed' && attemptsLeft > 0);
  return { verify: open?.id ?? (0xa11e01 + issues.length).toString(16), outcome: isFixed ? 'fixed' : 'not-fixed' };
}
