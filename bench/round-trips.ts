import { builtFolder } from '../local/build-cache.ts';
import type { Figure } from './figure.ts';
import { openStage } from './round-trips-stage.ts';

type Stage = Awaited<ReturnType<typeof openStage>>;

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

async function measure<T>(folder: string, paid: boolean, use: (stage: Stage) => Promise<T>): Promise<T> {
  const stage = await openStage({ folder, paid });
  return use(stage).finally(stage.close);
}

export async function roundTrips(): Promise<Figure[]> {
  const folder = await builtFolder('round-trips', SOURCES, build);
  const { small, large, free } = await measure(folder, false, async (stage) => ({
    small: await stage.operations(SMALL),
    large: await stage.operations(LARGE),
    free: await stage.requests(SMALL),
  }));
  const paid = await measure(folder, true, (stage) => stage.requests(SMALL));

  const compared = (what: string, name: keyof typeof small): Figure => ({
    what: `Round trips at ${SMALL} and ${LARGE} items, ${what}`,
    figure: `${small[name].trips} and ${large[name].trips} (${small[name].calls} and ${large[name].calls} calls)`,
  });
  const withGoal = (what: string, name: keyof typeof small): Figure => ({
    ...compared(what, name),
    goal: `at most ${MOST}, equal`,
    met: large[name].trips <= MOST && small[name].trips === large[name].trips,
  });
  const whole = (name: keyof typeof free): Figure => ({
    what: `Round trips of a whole ${name} request`,
    figure: `${free[name].trips} with free models, ${paid[name].trips} with paid ones`,
  });
  return [
    withGoal('preference feed', 'preference'),
    withGoal('hybrid feed', 'hybrid'),
    withGoal('random feed', 'random'),
    withGoal("draft's context", 'context'),
    compared("an instance's first feed of a collection", 'first'),
    whole('feed'),
    whole('draft'),
  ];
}
