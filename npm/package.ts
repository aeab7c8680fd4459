/** The folder of the built package. Every bundle lies directly in it. */
export const PKG = import.meta.dirname;

declare const CORA_VERSION: string;

/** Filled in by the build. */
export const VERSION = CORA_VERSION;
