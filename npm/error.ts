/** A failure that the user can put right. Its message gives the cause and the next step, so it needs no stack. */
export class CoraError extends Error {
  override name = 'CoraError';
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
