import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';

import { importBundle } from '../support/package.mjs';

const { hook } = await importBundle('index');

/** The hook's decision about a tool call in `app`: `ask`, `deny` or `silent`. */
export async function decide(app, agent, [name, input]) {
  const event = {
    session_id: 'guard',
    cwd: app.root,
    hook_event_name: agent === 'gemini' ? 'BeforeTool' : 'PreToolUse',
    tool_name: name,
    tool_input: input,
    tool_use_id: randomUUID(),
  };
  const reply = await hook(event, { root: app.root, agent });
  return reply?.hookSpecificOutput?.permissionDecision ?? reply?.decision ?? 'silent';
}

/** Lays out files for the time of `work`. A null content leaves the file out. */
export async function withFiles(app, files, work) {
  for (const [file, content] of Object.entries(files)) if (content !== null) app.write(file, content);
  try {
    return await work();
  } finally {
    for (const file of Object.keys(files)) rmSync(app.path(file), { force: true });
  }
}
