import { builtFolder } from '../local/build-cache.ts';
import type { Figure } from './figure.ts';
import { openStage } from './round-trips-stage.ts';

const [SMALL, LARGE] = [1_000, 100_000];
const MOST = 4;

// What the kept data depends on.
const SOURCES = [
  'bench/round-trips-data.ts',
  'shared/{collections,feed,winners}/store.ts',
  'local/vectors/database.ts',
];

async function build(folder: string): Promise<void> {
  console.error(`Loading ${LARGE} posts and past posts, which are then kept in .cache/…`);
  const stage = await openStage({ folder });
  try {
    for (const size of [SMALL, LARGE]) await stage.load(size);
  } finally {
    await stage.close();
  }
}

async function measure(folder: string, paid: boolean) {
  const stage = await openStage({ folder, paid });
  const at = async (size: number) => ({
    ...(!paid && (await stage.operations(size))),
    ...(await stage.requests(size)),
  });
  try {
    return [await at(SMALL), await at(LARGE)];
  } finally {
    await stage.close();
  }
}

export async function roundTrips(): Promise<Figure[]> {
  const folder = await builtFolder('round-trips', SOURCES, build);
  const [free, paid] = [await measure(folder, false), await measure(folder, true)];
  function figure(what: string, name: keyof (typeof free)[number], { of = free, hasGoal = false } = {}): Figure {
    const [small, large] = of.map((counts) => counts[name]);
    if (!small || !large) throw new Error(`${what} was not measured`);
    return {
      what: `Round trips at ${SMALL} and ${LARGE} items: ${what}`,
      figure: `${small.trips} and ${large.trips} (${small.calls} and ${large.calls} calls)`,
      ...(hasGoal && { goal: `at most ${MOST}, equal`, met: large.trips <= MOST && small.trips === large.trips }),
    };
  }
  return [
    figure('preference feed', 'preference', { hasGoal: true }),
    figure('hybrid feed', 'hybrid', { hasGoal: true }),
    figure('random feed', 'random', { hasGoal: true }),
    figure("draft's context", 'context', { hasGoal: true }),
    figure("an instance's first feed of a collection", 'first'),
    figure('whole feed request', 'feed'),
    figure('whole feed request, paid models', 'feed', { of: paid }),
    figure('whole draft request', 'draft'),
    figure('whole draft request, paid models', 'draft', { of: paid }),
  ];
}
