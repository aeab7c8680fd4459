import type { ComponentChildren } from 'preact';

import type { IssueStatus, ScenarioFrame, UncheckedReason } from '#wasm/hook';

import type { Lane } from './steps.js';

/** When a scenario's clock starts. */
const BEGINNING = Date.UTC(2026, 0, 1);

const UNCHECKED: Record<UncheckedReason, string> = {
  deleted: 'deleted, and not scanned since',
  unrendered: 'no page renders it',
  givenBackTwice: 'given back twice',
  unreadable: 'it cannot be read',
};

/** The session's state after one step. */
export function Holdings({ frame: { state, now }, lanes }: { frame: ScenarioFrame; lanes: Lane[] }) {
  const fixers = state?.fixers ?? [];
  const nameOf = (id: string) => lanes.find(({ agent }) => agent === id)?.name ?? id;
  const held = fixers.flatMap(({ id, holds }) => holds.map((file) => item(file, `by ${nameOf(id)}`)));
  const unchecked = Object.entries(state?.unchecked ?? {}).map(([file, reason]) => item(file, UNCHECKED[reason]));
  const attempts = fixers.flatMap(({ issues }) => issues.map((issue) => item(issue.id, progressOf(issue))));
  return (
    <div class="card stack">
      <h2>State after this step</h2>
      {!state && <p class="note">The session's journal cannot be read.</p>}
      <dl class="holdings">
        <Holding name="Recorded" items={state?.recorded.map((file) => item(file)) ?? []} />
        <Holding name="Held" items={held} />
        <Holding name="Unchecked" items={unchecked} />
        <Holding name="Attempts" items={attempts} />
        <div>
          <dt class="eyebrow">Clock</dt>
          <dd>
            {durationOf(now - BEGINNING)} since the start{state?.paused && ', paused by the user'}
          </dd>
        </div>
      </dl>
    </div>
  );
}

function Holding({ name, items }: { name: string; items: ComponentChildren[] }) {
  return (
    <div>
      <dt class="eyebrow">{name}</dt>
      <dd>{items.length > 0 ? <ul>{items}</ul> : <span class="note">None</span>}</dd>
    </div>
  );
}

function item(name: string, remark?: string) {
  return (
    <li>
      <code>{name}</code> {remark && <span class="note">{remark}</span>}
    </li>
  );
}

function progressOf({ outcome, attempts, attemptsLeft }: IssueStatus): string {
  return `${outcome.replace('-', ' ')}; ${attempts} made, ${attemptsLeft} left`;
}

function durationOf(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
