import type { HostName, ScenarioFrame } from '#wasm/hook';

import { HOSTS } from '../../../core/hosts.js';
import type { IconName } from './icon.js';
import { Json } from './json.js';
import { Notice, type Tone } from './notice.js';
import { Prose } from './prose.js';

export const HOST_TITLES = Object.fromEntries(HOSTS.map(({ name, title }) => [name, title])) as Record<
  HostName,
  string
>;

const LOOKS = {
  ask: { tone: 'amber', icon: 'ask', word: 'Asks', title: 'Asks the user' },
  deny: { tone: 'red', icon: 'deny', word: 'Denies', title: 'Denies the call' },
  'keep-going': { tone: 'amber', icon: 'again', word: 'Not yet', title: 'Keeps the agent going' },
  warn: { tone: 'amber', icon: 'warn', word: 'Warns', title: 'Warns the user' },
  tell: { tone: 'blue', icon: 'tell', word: 'Tells', title: 'Tells the agent' },
  pass: { tone: 'green', icon: 'silent', word: '', title: 'Lets it pass' },
  unchecked: { tone: 'amber', icon: 'warn', word: 'Not checked', title: 'Not understood, so not checked' },
  none: { tone: 'blue', icon: 'clock', word: '', title: 'The hook is not called' },
} satisfies Record<string, { tone: Tone; icon: IconName; word: string; title: string }>;

export function lookOf({ heard, exchanges }: ScenarioFrame) {
  if (exchanges.length === 0) return LOOKS.none;
  if (heard.reaction !== 'pass') return LOOKS[heard.reaction];
  if (heard.user.length > 0) return LOOKS.warn;
  if (heard.agent.length > 0) return LOOKS.tell;
  return exchanges[0]!.understood ? LOOKS.pass : LOOKS.unchecked;
}

export function isUnchecked(frame: ScenarioFrame): boolean {
  return lookOf(frame) === LOOKS.unchecked;
}

/** What a screen reader is told: the decision, and the first line of its reason. */
export function summaryOf(frame: ScenarioFrame): string {
  const [reason = ''] = [...frame.heard.agent, ...frame.heard.user, ...(frame.exchanges[0]?.decision.why ?? [])];
  return `${lookOf(frame).title}. ${reason.split('\n')[0]}`.trim();
}

/** What the hook made of one step. */
export function Outcome({ frame }: { frame: ScenarioFrame }) {
  const { tone, icon, title } = lookOf(frame);
  const { heard, exchanges, unmet } = frame;
  const whys = [...new Set(exchanges.flatMap(({ decision }) => decision.why))];
  return (
    <Notice id="outcome" tone={tone} icon={icon} title={title}>
      <Texts title={heard.reaction === 'pass' ? 'What the agent is told' : 'The reason it gives'} texts={heard.agent} />
      <Texts title="What the user is told" texts={heard.user} />
      <Texts title="Why it answers so" texts={exchanges.length > 0 ? whys : ['This step sends no event.']} />
      <Texts title="The scenario expects otherwise" texts={unmet} />
    </Notice>
  );
}

/** The JSON of each run of the hook. A tool call makes two: one before it and one after. */
export function Exchanges({ frame }: { frame: ScenarioFrame }) {
  return frame.exchanges.map(({ payload, reply }, index) => (
    <div key={index} class="card exchange">
      <h2>
        <code>{fieldOf(payload, 'hook_event_name') ?? 'Unnamed event'}</code>
        {reply == null && <span class="note">No reply: the hook prints nothing</span>}
      </h2>
      {reply != null && <Json kind="reply" title="Reply JSON" value={reply} isOpen />}
      <Json kind="event" title="Event JSON" value={payload} />
    </div>
  ));
}

/** A pasted payload may be any JSON at all. */
export function fieldOf(payload: unknown, key: string): string | undefined {
  const value = (payload as Record<string, unknown> | null | undefined)?.[key];
  return typeof value === 'string' && value ? value : undefined;
}

function Texts({ title, texts }: { title: string; texts: string[] }) {
  if (texts.length === 0) return null;
  return (
    <div>
      <h3 class="eyebrow">{title}</h3>
      {texts
        .flatMap((text) => text.split(/\n+(?!- )/))
        .map((text) => (
          <p class="said">
            <Prose text={text} />
          </p>
        ))}
    </div>
  );
}
