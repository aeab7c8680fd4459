const common = { session_id: 'sample', cwd: '/home/dev/app' };
const write = (content: string) => ({ tool_name: 'Write', tool_input: { file_path: 'src/Logo.tsx', content } });
const LOGO = 'export const Logo = () => <img src="/logo.svg" />;\n';

const payload = {
  hook_event_name: 'PreToolUse',
  ...common,
  ...write(`// eslint-disable-next-line jsx-a11y/alt-text\n${LOGO}`),
};

const recording = [
  { hook_event_name: 'UserPromptSubmit', ...common, prompt: 'Add the logo' },
  { hook_event_name: 'PreToolUse', ...common, ...write(LOGO) },
  { hook_event_name: 'PostToolUse', ...common, ...write(LOGO) },
  { hook_event_name: 'Stop', ...common },
];

const config = { ui: { include: ['src/**/*.component.ts'] }, checks: { 'no-secrets': { kind: 'secrets' } } };

export const SAMPLES = {
  'A payload': JSON.stringify(payload, null, 2),
  'A recording': recording.map((event) => JSON.stringify(event)).join('\n'),
  'A config': JSON.stringify(config, null, 2),
};
