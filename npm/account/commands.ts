import { stripVTControlCharacters } from 'node:util';

import { authorize } from '../core/answers/issuer.js';
import { callCore } from '../core/tools.js';
import { causeOf, CoraError } from '../error.js';

export async function login(): Promise<void> {
  const client = await callCore((core, system) => core.prepareSignIn(system));
  const tokens = await authorize(client, ({ address, code }) => {
    console.log(stripVTControlCharacters(`Open ${address} and confirm the code ${code}.`));
  }).catch((error: unknown) => {
    const cause = stripVTControlCharacters(causeOf(error));
    throw new CoraError(
      `Signing in to ${client.issuer} failed: ${cause}. Check that it is running and that it allows the device flow ` +
        `for the client "${client.clientId}", then try again.`,
    );
  });
  console.log(await callCore((core, system) => core.signIn(system, JSON.stringify([client, tokens]))));
}

export async function status(): Promise<void> {
  const { ready, message } = await callCore((core, system) => core.accountStatus(system));
  console.log(message);
  process.exitCode = ready ? 0 : 1;
}

export async function logout(): Promise<void> {
  console.log(await callCore((core, system) => core.signOut(system)));
}
