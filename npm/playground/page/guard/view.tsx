import type { Silenced } from '#wasm/hook';

import { useCore } from '../engine.js';
import { useAnnouncement } from '../parts/announcer.js';
import { Choice } from '../parts/choice.js';
import { Editor } from '../parts/editor.js';
import { Field } from '../parts/field.js';
import { Gallery } from '../parts/gallery.js';
import { Intro } from '../parts/intro.js';
import { Fault, NoValue } from '../parts/notice.js';
import { Exchanges, HOST_TITLES, Outcome, summaryOf } from '../parts/outcome.js';
import { OwnConfig } from '../parts/own-config.js';
import { asTest, withConfig } from '../scenario.js';
import type { ViewProps } from '../state.js';
import { withVersion } from '../versions.js';
import { GUARD_WORKS } from './examples.js';
import { Suppressions } from './suppressions.js';
import { ACTIONS, type GuardWork, pathMeant, scenarioOf } from './work.js';

const NO_PATH = { title: 'The path is empty', text: "Type the file's path, such as `src/Card.tsx`." };
const NO_COMMAND = { title: 'The command is empty', text: 'Type a shell command, such as `rm cora.baseline.json`.' };

export function GuardView({ state, change, updateAddress }: ViewProps) {
  const work = state.guard;
  const { host, action } = work;
  const path = pathMeant(work.path);
  // A command that was copied from a terminal or a manual may bring its prompt.
  const command = work.command.replace(/^\s*[$%] /, '');
  const edit = (part: Partial<GuardWork>) => {
    const guard = { ...work, ...part };
    change({ guard, ownGuards: withVersion(GUARD_WORKS, state.ownGuards, guard, work) });
  };

  const isComplete = (action === 'shell' ? command.trim() : path) !== '';
  // An edit of the config itself starts from the text under Before.
  const editsConfig = action !== 'shell' && path === 'cora.config.json';
  const scenario = withConfig(scenarioOf({ ...work, path, command }), editsConfig ? '' : state.config);
  const played = useCore('play', isComplete ? { scenario, host } : undefined);
  const texts = [work.before, action === 'write' ? work.after : ''];
  const [before = [], after = []] = useCore('suppressions', { path, texts })?.value ?? [];
  const frame = played?.value?.[0];
  useAnnouncement(frame && summaryOf(frame));

  return (
    <div class="view">
      <Intro
        title="Would the guard ask?"
        updateAddress={updateAddress}
        test={played && (() => asTest(played.input.scenario, played.input.host, played.value))}
      >
        An edit that would silence an accessibility check goes to the user first.
      </Intro>
      <Gallery
        name="Examples"
        works={GUARD_WORKS}
        own={state.ownGuards}
        shown={work}
        onPick={(other) => change({ guard: { ...other, host } })}
      />
      <div class="stack">
        <OwnConfig state={state} change={change} />
        <div class="fields">
          <Field label="Path" isPath value={work.path} onInput={(path) => edit({ path })} />
          <Choice legend="Action" options={ACTIONS} value={action} onChange={(action) => edit({ action })} />
          <Choice
            legend="Host"
            options={HOST_TITLES}
            value={host}
            onChange={(host) => change({ guard: { ...work, host } })}
          />
        </div>
        {path && path !== work.path && (
          <p class="note">
            The path is read as <code>{path}</code>.
          </p>
        )}
        <div class="pair">
          <Editor
            label="Before"
            note="The file on disk"
            text={work.before}
            whenEmpty="The file does not exist yet."
            covered={linesOf(before)}
            onInput={(before) => edit({ before })}
          />
          <Change work={work} silenced={after} edit={edit} />
        </div>
        {!isComplete && <Fault isBlank {...(action === 'shell' ? NO_COMMAND : NO_PATH)} />}
        {isComplete && !frame && <NoValue answer={played} refusal="This cannot be judged" />}
        {frame && (
          <div class="pair results" aria-busy={played.isStale}>
            <div class="stack">
              <Outcome frame={frame} />
              <Suppressions before={before} after={after} />
            </div>
            <div class="stack">
              <Exchanges frame={frame} />
            </div>
          </div>
        )}
      </div>
    </div>
  );
}

interface ChangeProps {
  work: GuardWork;
  silenced: Silenced[];
  edit: (part: Partial<GuardWork>) => void;
}

function Change({ work, silenced, edit }: ChangeProps) {
  if (work.action === 'delete') return <p class="absent">The agent deletes the file.</p>;
  return work.action === 'shell' ? (
    <Editor
      key="command"
      label="Command"
      note="What the agent would run"
      text={work.command}
      whenEmpty="Type a command."
      onInput={(command) => edit({ command })}
    />
  ) : (
    <Editor
      key="after"
      label="After"
      note="As the agent would leave it"
      text={work.after}
      whenEmpty="The file would be empty."
      covered={linesOf(silenced)}
      onInput={(after) => edit({ after })}
    />
  );
}

function linesOf(silenced: Silenced[]) {
  return silenced.flatMap(({ covers }) => (covers ? [covers] : []));
}
