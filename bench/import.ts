// Gives the real command a generated vault and X archive, and a tenth of each:
// npm run bench:import -- [--notes N] [--posts N], where 0 leaves one out.
import { mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { writeArchive } from './import-archive.ts';
import { measureCommand } from './import-command.ts';
import { writeNotes } from './notes-folder.ts';

const MAX_MEGABYTES = 300;
const MAX_RATIO = 12;

const inputs = {
  notes: { write: writeNotes, words: ['notes', 'sync'], accepted: (out: string) => JSON.parse(out).added.length },
  posts: { write: writeArchive, words: ['import'], accepted: (out: string) => JSON.parse(out).new },
};
type Input = keyof typeof inputs;

async function measure(folder: string, input: Input, count: number) {
  const { write, words, accepted } = inputs[input];
  const path = join(folder, `${input}-${count}`);
  await write(path, count);
  const { stdout, ...figures } = await measureCommand(folder, [...words, path]);
  if (accepted(stdout) !== count) throw new Error(`Only ${accepted(stdout)} of ${count} ${input} were accepted.`);
  return { [input]: count, ...figures };
}

const { values } = parseArgs({
  options: { notes: { type: 'string', default: '5000' }, posts: { type: 'string', default: '100000' } },
});
const sizes = (['notes', 'posts'] as const).map((input) => ({ input, count: Number(values[input]) }));
for (const { input, count } of sizes)
  if (!Number.isInteger(count) || (count !== 0 && count < 10))
    throw new Error(`--${input} must be 0, or a whole number from 10 up.`);

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
const folder = await mkdtemp(join(tmpdir(), 'quillgate-bench-'));
try {
  for (const { input, count } of sizes.filter(({ count }) => count > 0)) {
    const tenth = await measure(folder, input, Math.round(count / 10));
    const whole = await measure(folder, input, count);
    const ratio = whole.seconds / tenth.seconds;
    console.table([tenth, whole]);
    console.log(`Peak memory: ${whole.peakMegabytes} MB (goal: under ${MAX_MEGABYTES})`);
    console.log(`Ratio of times: ${ratio.toFixed(1)} (goal: at most ${MAX_RATIO})`);
    if (!(whole.peakMegabytes < MAX_MEGABYTES && ratio <= MAX_RATIO)) process.exitCode = 1;
  }
} finally {
  await rm(folder, { recursive: true });
}
// A handler that was abandoned at the stop may still hold a timer.
process.exit();
