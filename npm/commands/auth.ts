import type { Command } from 'commander';

const DESCRIPTIONS = {
  login: 'sign in to the issuer that the config names',
  status: 'say who is signed in; exits 1 where a sign-in is needed',
  logout: 'revoke the sign-in and remove it from this machine',
};

export function declareAuth(program: Command): void {
  const auth = program.command('auth').description('sign in and out, where the config sets an issuer');
  for (const name of ['login', 'status', 'logout'] as const) {
    auth
      .command(name)
      .description(DESCRIPTIONS[name])
      .action(async () => (await import('../account/commands.js'))[name]());
  }
}
