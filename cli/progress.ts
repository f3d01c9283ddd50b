import { SingleBar } from 'cli-progress';

/** Runs `work` under a bar, or a counter if the total is not known. Nothing is drawn unless there is a terminal. */
export async function withProgress<T>(
  label: string,
  total: number | undefined,
  work: (advance: (steps?: number) => void) => Promise<T>,
): Promise<T> {
  if (!process.stderr.isTTY) return work(() => {});
  const format = total === undefined ? `${label} {value}` : `${label} {bar} {value}/{total}, {eta_formatted} left`;
  // Line wrapping stays on, since Ctrl-C would leave the terminal without it.
  const bar = new SingleBar({ format, stream: process.stderr, clearOnComplete: true, linewrap: true, barsize: 24 });
  bar.start(total ?? Number.MAX_SAFE_INTEGER, 0);
  try {
    return await work((steps = 1) => bar.increment(steps));
  } finally {
    bar.stop();
  }
}
