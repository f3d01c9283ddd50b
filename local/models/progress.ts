import cliProgress from 'cli-progress';

export interface Progress {
  advance(bytes: number): void;
  stop(): void;
}

function size(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(2)} GB`;
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

/** A bar on a terminal, and one line in a log. `bytes` is 0 when the size is unknown. */
export function showProgress({
  label,
  bytes,
  interactive,
}: {
  label: string;
  bytes: number;
  interactive: boolean;
}): Progress {
  if (!interactive || !process.stderr.isTTY || !bytes) {
    process.stderr.write(`Downloading ${label}${bytes ? ` (${size(bytes)})` : ''}\n`);
    return { advance() {}, stop() {} };
  }
  const bar = new cliProgress.SingleBar(
    // Without linewrap the bar turns the terminal's wrapping off, and Ctrl-C would leave it so.
    { format: `{bar} {percentage}% of ${size(bytes)}, {eta_formatted} left  ${label}`, barsize: 20, linewrap: true },
    cliProgress.Presets.shades_classic,
  );
  bar.start(bytes, 0);
  return { advance: (count) => bar.increment(count), stop: () => bar.stop() };
}
