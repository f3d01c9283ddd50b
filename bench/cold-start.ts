// npx node bench/cold-start.ts [ROUNDS]
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundleEntry, bundleFunctions } from '../infra/bundling.ts';
import { type FunctionName, functions } from '../infra/functions.ts';
import { runLoop } from './cold-start/loop.ts';
import { type ColdStart, openStage, type Spent } from './cold-start/stage.ts';
import { type Figure, quantile } from './figure.ts';

/** What the CDK's NodejsFunction makes when it is asked for a minified ES module with the SDK in it. */
const USUAL = {
  plugins: [],
  splitting: false,
  minify: true,
  banner: { js: "import{createRequire}from'node:module';const require=createRequire(import.meta.url);" },
};

const callsModel = (name: FunctionName) => functions[name].secrets?.includes('EMBEDDING_API_KEY') === true;

const names = Object.keys(functions) as FunctionName[];
const [withModel, without] = [names.filter(callsModel), names.filter((name) => !callsModel(name))];

/** A function's own sources, built the usual way and with both SDKs whole, so that its invocation is the very same. */
const twinOf = (name: string) => `${name}, whole`;
const WHOLE = { ...USUAL, alias: { '@pinecone-database/pinecone/dist/data/index.js': '@pinecone-database/pinecone' } };

async function measure(rounds: number): Promise<Map<string, ColdStart[]>> {
  const bundles = await mkdtemp(join(tmpdir(), 'quillgate-cold-start-'));
  const starts = new Map<string, ColdStart[]>();
  await Promise.all([
    bundleFunctions(bundles),
    bundleEntry('bench/cold-start/bare.ts', join(bundles, 'bare'), USUAL),
    bundleEntry('bench/cold-start/bare.ts', join(bundles, 'bare, tuned')),
    bundleEntry('bench/cold-start/whole.ts', join(bundles, 'whole'), USUAL),
    ...withModel.map((name) =>
      bundleEntry(`functions/${functions[name].folder}/${name}.ts`, join(bundles, twinOf(name)), WHOLE),
    ),
  ]);
  const stage = await openStage(bundles);
  try {
    async function start(name: string, event: unknown, as?: string) {
      const cold = await stage.cold(name, event, { as });
      const fault = cold.lines.find(({ level }) => level !== 'INFO');
      if (fault) throw new Error(`${name} logged ${JSON.stringify(fault)}`);
      starts.set(name, [...(starts.get(name) ?? []), cold]);
      return cold.result;
    }
    const baselines = ['bare', 'bare, tuned', 'whole'];
    let turn = 0;
    for (let round = 0; round < rounds; round++) {
      await runLoop(stage, `twin${round}`, (name, event) =>
        callsModel(name) ? start(twinOf(name), event, name) : stage.warm(name, event),
      );
      await runLoop(stage, `baker${round}`, async (name, event) => {
        // In among the functions, so that the machine's moods fall on both sides.
        if (turn++ % 3 === 0)
          await start(
            baselines[Math.floor(turn / 3) % 3] ?? '',
            { text: 'sourdough', ...stage.index },
            'generate-draft',
          );
        return start(name, event);
      });
    }
    return starts;
  } finally {
    await stage.close();
    await rm(bundles, { recursive: true });
  }
}

export async function coldStart(rounds = 7, { show = false } = {}): Promise<Figure[]> {
  const starts = await measure(rounds);
  type Until = 'imported' | 'answered';
  const median = (name: string, until: Until, clock: keyof Spent = 'wall') =>
    quantile(starts.get(name)?.map((start) => start[until][clock]) ?? [], 0.5);

  if (show) {
    const row = (name: string) => ({
      'import, ms': Math.round(median(name, 'imported')),
      'import, CPU ms': Math.round(median(name, 'imported', 'cpu')),
      'and first invocation, ms': Math.round(median(name, 'answered')),
      'and first invocation, CPU ms': Math.round(median(name, 'answered', 'cpu')),
    });
    console.table(Object.fromEntries([...starts.keys()].sort().map((name) => [name, row(name)])));
  }

  function against(
    baseline: string | typeof twinOf,
    what: string,
    names: string[],
    until: Until,
    most?: number,
  ): Figure {
    const baselineOf = typeof baseline === 'string' ? () => baseline : baseline;
    const ratios = (clock: keyof Spent) =>
      names.map((name) => median(name, until, clock) / median(baselineOf(name), until, clock));
    const range = (values: number[]) => `${Math.min(...values).toFixed(2)} to ${Math.max(...values).toFixed(2)}`;
    const wall = ratios('wall');
    const worst = Math.max(...wall);
    const figure = `${range(wall)} times, the most for ${names[wall.indexOf(worst)]}; in CPU time ${range(ratios('cpu'))}`;
    return most ? { what, figure, goal: `≤ ${most.toFixed(1)} times`, met: worst <= most } : { what, figure };
  }

  return [
    against('bare', 'No model: import, against the bare bundle', without, 'imported', 1.2),
    against('bare, tuned', 'No model: import, against the bare bundle built as ours are', without, 'imported'),
    against('bare, tuned', 'No model: import and first invocation, against the same', without, 'answered'),
    against('whole', 'With a model: import, against both SDKs whole', withModel, 'imported'),
    against(
      twinOf,
      'With a model: import and first invocation, against its twin with both SDKs whole',
      withModel,
      'answered',
      1,
    ),
    against(
      'whole',
      'With a model: import and first invocation, against both SDKs whole making four calls',
      withModel,
      'answered',
      1,
    ),
  ];
}

if (import.meta.main) {
  const rounds = Number(process.argv[2] ?? 7);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error('ROUNDS must be a whole number from 1');
  console.table(await coldStart(rounds, { show: true }));
}
