import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { styleText } from 'node:util';

import { claudeSession, coraTool, edit } from '../../tests/support/claude-session.mjs';
import { BIN } from '../../tests/support/package.mjs';
import { shop } from '../../tests/support/shop.mjs';

const CART = 'src/Cart.jsx';
const CHECK_OUT = '<button type="button">Check out</button>';
const HIDDEN = " style={{ display: 'none' }}";
const icon = (attribute) => `<button type="button"${attribute}><svg width="24" height="24" /></button>`;
const dialog = (
  button,
) => `<button type="button" onClick={({ target }) => target.nextSibling.showModal()}>Gift wrap</button>
      <dialog aria-label="Gift wrap">
        <p>Each tin comes in paper.</p>
        ${button}
      </dialog>`;

const app = (await shop()).useDefaultRules();
const agent = claudeSession(app);
const fixer = agent.fixer();
const tools = new Client({ name: 'demo', version: '1' });

const heading = (text) => console.log(`\n${styleText('bold', text)}`);
const show = (speaker, text) =>
  console.log(`  ${styleText('cyan', speaker)} ${text.trim().replaceAll('\n', '\n    ')}`);

function fail(text) {
  console.error(text);
  process.exit(1);
}

async function command(...args) {
  const { code, stdout, stderr } = await app.cora(args);
  if (code !== 0) fail(stdout + stderr);
  return stdout;
}

async function showHook(session, event) {
  const { reason, systemMessage, hookSpecificOutput: output = {} } = await session.send(event);
  const text = output.permissionDecisionReason ?? output.additionalContext ?? reason ?? systemMessage;
  show(`hook${output.permissionDecision === 'ask' ? ' asks the user' : ''}:`, text ?? '(silent)');
}

async function editCart(session, from, to) {
  const call = edit(app.path(CART), from, to);
  show('edit:', to.replace(`${from}\n`, '').replaceAll('\n      ', '\n'));
  await session.send(session.before(call));
  app.write(CART, app.read(CART).replace(from, to));
  await session.send(session.after(call));
}

async function callTool(name, input) {
  const call = coraTool(name, input);
  const { hookSpecificOutput } = await fixer.send(fixer.before(call));
  const request = { name, arguments: hookSpecificOutput?.updatedInput ?? input };
  const result = await tools.callTool(request, undefined, { timeout: 300_000 });
  if (result.isError) fail(result.content[0].text);
  await fixer.send(fixer.after(call, JSON.stringify(result.structuredContent)));
  return result.structuredContent;
}

async function verify(issue, expected) {
  const { outcome, reason = '' } = await callTool('verify_fix', { issue });
  show('verify_fix:', `${outcome}. ${reason}`);
  if (outcome !== expected) fail(`The outcome should have been ${expected}.`);
}

console.log("\nThis script plays the agent's part. The hook, the MCP server, the browser and the app are real.");

heading('1. CORA is wired into a copy of examples/shop, and its old issues are accepted.');
await command('init', '--agent', 'claude');
show('cora baseline accept:', await command('baseline', 'accept'));
await agent.send(agent.prompt('Add a dialog for gift wrap to the cart.'));

heading('2. The agent tries to switch a check off.');
const suppression = '{/* eslint-disable-next-line jsx-a11y/control-has-associated-label */}';
show('edit:', suppression);
await showHook(agent, agent.before(edit(app.path(CART), CHECK_OUT, `${suppression}\n      ${CHECK_OUT}`)));

heading('3. The user says no. The agent adds a dialog whose icon button has no name, and tries to finish.');
await editCart(agent, CHECK_OUT, `${CHECK_OUT}\n      ${dialog(icon(''))}`);
await showHook(agent, agent.stop());

heading('4. The fixer scans the pages that render the edit. It gives no steps, and CORA opens the dialog.');
await fixer.send(fixer.start());
const env = { ...app.env, PATH: process.env.PATH };
await tools.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], cwd: app.root, env }));
const { issues, coverage } = await callTool('scan', { files: [CART] });
for (const { id, rule, source, routes, states, help } of issues)
  show('scan:', `${id} ${rule} at ${source} on ${states ?? routes}\n${help}`);
show('scan:', coverage.summary);
const issue = issues.find(({ states }) => states)?.id ?? fail('The scan should have found the button in the dialog.');

heading('5. Hiding the button would satisfy axe. It is no fix, so the fixer is kept going.');
await editCart(fixer, icon(''), icon(HIDDEN));
await verify(issue, 'not-fixed');
await showHook(fixer, fixer.stop());

heading('6. Naming the button is a fix.');
await editCart(fixer, icon(HIDDEN), icon(' aria-label="Choose the paper"'));
await verify(issue, 'fixed');
await showHook(fixer, fixer.stop());
await tools.close();

heading('7. The fixer sums up, and both agents may finish.');
await showHook(fixer, fixer.stop('Named the button in src/Cart.jsx; verified on /cart › Gift wrap.'));
await showHook(agent, agent.stop());
