// Drives the real Gemini CLI, headless, against a scripted model on loopback.
//
//   const run = await runGemini({
//     project, home,                // a scratch home; pass it again with `args: ['--resume', 'latest']`
//     prompt: 'Add a logo',
//     script: [{ tool: 'write_file', input: { file_path: 'a.html', content: '<img>' } }, 'Done.'],
//   });
//   run.results    // what the model was told of each tool call, as JSON text
//   run.requests   // each request's body; also run.code, run.stdout and run.stderr
//
// A subagent takes its turns from the same script. A turn may be a function of the request's body. Once the script has
// run out, the model says "Done."

import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

import { execute, REPOSITORY } from '../package.mjs';

const GEMINI = join(REPOSITORY, 'tests/packages/gemini/node_modules/.bin/gemini');

const SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  tools: { useRipgrep: false },
};

export const FIXER = 'cora-a11y-fixer';

/** Leaves what Gemini saves when the user acknowledges the project's fixer. */
export function acknowledgeFixer({ root, home }) {
  const definition = readFileSync(join(root, '.gemini/agents', `${FIXER}.md`));
  const agents = { [FIXER]: createHash('sha256').update(definition).digest('hex') };
  mkdirSync(join(home, '.gemini/acknowledgments'), { recursive: true });
  writeFileSync(join(home, '.gemini/acknowledgments/agents.json'), JSON.stringify({ [realpathSync(root)]: agents }));
}

export async function runGemini({ project, home, script, prompt = 'Go', args = [], env }) {
  mkdirSync(join(home, '.gemini'), { recursive: true });
  writeFileSync(join(home, '.gemini', 'settings.json'), JSON.stringify(SETTINGS));
  const model = await startModel([...script]);
  try {
    const run = await execute(process.execPath, [GEMINI, '-m', 'gemini-2.5-flash', '--yolo', ...args, '-p', prompt], {
      cwd: project,
      env: {
        HOME: home,
        TMPDIR: home,
        GEMINI_API_KEY: 'dummy',
        GEMINI_CLI_NO_RELAUNCH: 'true',
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GOOGLE_GEMINI_BASE_URL: model.url,
        ...env,
      },
    });
    const answers = model.requests
      .flatMap(({ contents }) => contents.at(-1).parts)
      .filter((part) => part.functionResponse);
    return {
      ...run,
      requests: model.requests,
      results: answers.map((part) => JSON.stringify(part.functionResponse.response)),
    };
  } finally {
    model.close();
  }
}

async function startModel(turns) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    if (!request.url.includes(':streamGenerateContent')) return response.writeHead(400).end('{}');
    requests.push(body);
    const next = turns.shift() ?? 'Done.';
    const turn = typeof next === 'function' ? next(body) : next;
    const part = typeof turn === 'string' ? { text: turn } : { functionCall: { name: turn.tool, args: turn.input } };
    const candidates = [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }];
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${JSON.stringify({ candidates })}\n\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
