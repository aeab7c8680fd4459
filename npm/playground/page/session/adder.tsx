import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

import type { FixerStatus, HostName, ScenarioStep, SessionStatus } from '#wasm/hook';

import { hostNamed } from '../../../core/hosts.js';
import { Choice } from '../parts/choice.js';
import { Field } from '../parts/field.js';
import type { Lane } from './steps.js';

/** The default of `fixer.attempts`. The scanner's answers are scripted here, as in a test. */
const ATTEMPTS = 3;

interface Props {
  host: HostName;
  steps: ScenarioStep[];
  lanes: Lane[];
  /** After the last step. */
  state: SessionStatus | null | undefined;
  onAdd: (step: ScenarioStep) => void;
}

/** Buttons that add the next event. */
export function Adder({ host, steps, lanes, state, onAdd }: Props) {
  const [prompt, setPrompt] = useState('Add a search box');
  const [file, setFile] = useState('src/Search.tsx');
  const [chosen, setChosen] = useState('');

  // Only a fixer that a scenario names can be made to act. A recorded one has the host's own id.
  const running = state?.fixers.filter(({ id, running }) => running && id.startsWith('fixer')) ?? [];
  const fixer = running.find(({ id }) => id === chosen) ?? running.at(-1);
  const names = running.map(({ id }) => [id, lanes.find(({ agent }) => agent === id)?.name ?? id] as const);
  const edit = file.trim() ? { write: file.trim(), text: `<p>Version ${steps.length + 1}</p>\n` } : undefined;

  const button = (label: string, step: ScenarioStep | undefined) => (
    <button class="button" aria-disabled={!step} onClick={() => step && onAdd(step)}>
      {label}
    </button>
  );
  const byFixer = (label: string, step: ScenarioStep | undefined) =>
    button(label, fixer && step && { by: fixer.id, ...step });

  return (
    <section class="card stack adder" aria-labelledby="adder">
      <h2 id="adder">Add the next event</h2>
      <div class="fields">
        <Field label="Prompt" value={prompt} onInput={setPrompt} />
        <Field label="File" isPath value={file} onInput={setFile} />
      </div>
      <Actor name="User">
        {button('Send the prompt', { prompt })}
        {button('Wait ten minutes', { wait: 10 })}
      </Actor>
      <Actor name="Main agent">
        {button('Edit the file', edit)}
        {hostNamed(host)?.hasFixer && button('Start the fixer', { by: newFixer(steps), start: true })}
        {button('Stop', { stop: true })}
      </Actor>
      {running.length > 1 && (
        <Choice legend="Which fixer" options={Object.fromEntries(names)} value={fixer!.id} onChange={setChosen} />
      )}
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
  const attemptsLeft = (open?.attemptsLeft ?? ATTEMPTS) - 1;
  const outcome = isFixed ? 'fixed' : attemptsLeft > 0 ? 'not-fixed' : 'handed-over';
  return { verify: open?.id ?? (0xa11e01 + issues.length).toString(16), outcome, attemptsLeft };
}
