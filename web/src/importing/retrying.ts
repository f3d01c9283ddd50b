import { ApiError } from '../../../shared/contract/client.ts';

const TRIES = 6;
const FIRST_DELAY_MS = 500;

const isPassing = (error: unknown) =>
  error instanceof ApiError
    ? error.status === 429 || error.status >= 500 || error.code === 'request_in_progress'
    : error instanceof TypeError;

const pause = (ms: number, signal: AbortSignal) =>
  new Promise((resolve) => {
    setTimeout(resolve, signal.aborted ? 0 : ms);
    signal.addEventListener('abort', resolve, { once: true });
  });

/** Outlasts throttling and brief faults. Every try gets the same key, so a lost answer is given again. */
export async function retrying<T>(signal: AbortSignal, call: (idempotencyKey: string) => Promise<T>): Promise<T> {
  const key = crypto.randomUUID();
  for (let tried = 1; ; tried++) {
    signal.throwIfAborted();
    try {
      return await call(key);
    } catch (error) {
      if (tried === TRIES || !isPassing(error)) throw error;
    }
    await pause(FIRST_DELAY_MS * 2 ** (tried - 1) * (0.75 + Math.random() / 2), signal);
  }
}
