import { setTimeout as sleep } from 'node:timers/promises';

/** Reads again, ever less often, until the value is final or the time is up. Either way the last value is returned. */
export async function waitFor<T>(
  first: T,
  read: () => Promise<T>,
  isFinal: (value: T) => boolean,
  seconds: number,
): Promise<T> {
  const deadline = Date.now() + seconds * 1_000;
  let value = first;
  for (let delay = 100; !isFinal(value) && Date.now() < deadline; delay = Math.min(delay * 1.5, 2_000)) {
    await sleep(delay);
    value = await read();
  }
  return value;
}
