export type OnClose = (close: () => unknown) => void;

/**
 * Runs `start`, which registers how to undo each of its steps. They are undone in reverse, once: when a later step
 * fails, or by the `close` that is added to the result.
 */
export async function withClosers<T extends object>(
  start: (onClose: OnClose) => Promise<T>,
): Promise<T & { close(): Promise<void> }> {
  const stack = new AsyncDisposableStack();
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= stack.disposeAsync());
  try {
    return { ...(await start((undo) => stack.defer(async () => void (await undo())))), close };
  } catch (error) {
    await close();
    throw error;
  }
}
