export const HOSTS = { claude: 'Claude Code', codex: 'Codex', gemini: 'Gemini CLI' };
