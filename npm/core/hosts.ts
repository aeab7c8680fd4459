import type { HostName, ListedHost } from '#wasm/tools';

/** The list in `src/hosts/lib.rs`. Filled in by the build, so that reading it loads no wasm. */
declare const CORA_HOSTS: [ListedHost, ...ListedHost[]];

export const HOSTS = CORA_HOSTS;

export const HOST_NAMES = HOSTS.map(({ name }) => name);

export function hostNamed(name: HostName): ListedHost | undefined {
  return HOSTS.find((host) => host.name === name);
}
