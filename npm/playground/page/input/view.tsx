import { useMemo, useState } from 'preact/hooks';

import { useCore } from '../engine.js';
import { MOST_CHARACTERS } from '../link.js';
import { Editor } from '../parts/editor.js';
import { Icon } from '../parts/icon.js';
import { Intro } from '../parts/intro.js';
import { Fault, NoValue } from '../parts/notice.js';
import { OwnConfig } from '../parts/own-config.js';
import { asTest, withConfig } from '../scenario.js';
import { SESSION_WORKS, workOf } from '../session/work.js';
import type { ViewProps } from '../state.js';
import { withVersion } from '../versions.js';
import { read, TOO_LONG } from './read.js';
import { ConfigResult, FileFault, Guide, PlayResult } from './results.js';
import { SAMPLES } from './samples.js';

const FAULT = 'input-fault';

export function InputView({ state, change, updateAddress }: ViewProps) {
  const [fileFault, setFileFault] = useState('');
  const reading = useMemo(() => read(state.input), [state.input]);
  const checks = useCore('checks', reading.kind === 'config' ? state.input : undefined);
  const replay = useCore('replay', reading.kind === 'events' ? reading.payloads : undefined);
  const scenario = reading.kind === 'scenario' ? reading.scenario : replay?.value;
  const work = scenario && workOf(scenario);
  const played = useCore('play', work && { scenario: withConfig(work.scenario, state.config), host: work.host });
  const last = played ?? replay ?? checks;
  const isFaulty = reading.kind === 'fault' || last?.error !== undefined;

  const type = (input: string) => {
    setFileFault('');
    change({ input });
  };
  const open = (file: File | undefined) =>
    file && void textOf(file).then(type, (cause: Error) => setFileFault(`${file.name}: ${cause.message}`));
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') open(event.dataTransfer.files[0]);
  };

  const result = () => {
    if (fileFault) return <FileFault text={fileFault} onClose={() => setFileFault('')} />;
    if (reading.kind === 'nothing') return <Guide samples={SAMPLES} onPick={type} />;
    if (reading.kind === 'fault') return <Fault id={FAULT} title={reading.title} text={reading.text} />;
    if (checks?.value) return <ConfigResult checks={checks.value} text={checks.input} state={state} change={change} />;
    if (!work || !played?.value)
      return <NoValue id={FAULT} answer={last} refusal={`This ${NAMES[reading.kind]} has a fault`} />;
    const openSession = () =>
      change({ session: work, ownSessions: withVersion(SESSION_WORKS, state.ownSessions, work) });
    return <PlayResult isRecorded={!!replay} host={work.host} frames={played.value} onOpen={openSession} />;
  };

  return (
    <div class="view" onDragOver={drop} onDrop={drop}>
      <Intro
        title="Try your own input"
        updateAddress={updateAddress}
        test={played?.value && (() => asTest(played.input.scenario, played.input.host, played.value))}
      >
        Paste or drop a hook payload, a recording, a config or a scenario.
      </Intro>
      <OwnConfig state={state} change={change} />
      <div class="pair own-input">
        <div class="stack">
          <Editor
            label="Your input"
            note="JSON: one object or several"
            text={state.input}
            whenEmpty="Paste here, or drop a file."
            fault={isFaulty ? FAULT : undefined}
            keepsHistory
            onInput={type}
          />
          <label class="button">
            <Icon name="upload" />
            Open a file
            <input
              type="file"
              onChange={({ currentTarget: picker }) => {
                open(picker.files?.[0]);
                picker.value = '';
              }}
            />
          </label>
        </div>
        <div class="stack results" aria-busy={[checks, replay, played].some((answer) => answer?.isStale)}>
          {result()}
        </div>
      </div>
    </div>
  );
}

const NAMES = { config: 'config', scenario: 'scenario', events: 'recording' };

/** PowerShell's `>` writes UTF-16. */
async function textOf(file: File): Promise<string> {
  if (file.size > 2 * MOST_CHARACTERS) throw new Error(`it is too long. ${TOO_LONG}`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  if (text.includes('\0')) throw new Error('it is not text. Choose a JSON file.');
  if (text.length > MOST_CHARACTERS) throw new Error(`it is too long. ${TOO_LONG}`);
  return text;
}
