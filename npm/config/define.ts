import type { Config } from '#wasm/tools';

export type { Config };

/** Gives a `cora.config.ts` its types. */
export function defineConfig(config: Config): Config {
  return config;
}
