/** A file that cannot be imported as it is. The message names the cause and the fix. */
export class ImportError extends Error {
  override name = 'ImportError';
}

/** A value from a file, short enough for a message. */
export const quoted = (value: string) => JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);

export const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
