// Times several ways of answering the same queries, and scores them against the first.

export interface Contender {
  name: string;
  /** The ids of the nearest. */
  query(vector: number[], topK: number): string[] | Promise<string[]>;
}

const WARM_UP_QUERIES = 20;

export const quantile = (values: number[], q: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * q)] ?? NaN;

export const spread = (ms: number[]) =>
  `median ${quantile(ms, 0.5).toFixed(1)} ms, p95 ${quantile(ms, 0.95).toFixed(1)} ms`;

export async function timed<T>(times: number[], work: () => T | Promise<T>): Promise<T> {
  const start = performance.now();
  const result = await work();
  times.push(performance.now() - start);
  return result;
}

/** All take turns on each query, so that other load on the machine slows them alike. */
export async function race(contenders: Contender[], queries: number[][], topK: number): Promise<void> {
  for (const vector of queries.slice(-WARM_UP_QUERIES)) for (const { query } of contenders) await query(vector, topK);

  const lanes = contenders.map((each) => ({ ...each, times: [] as number[], answers: [] as string[][] }));
  for (const [i, vector] of queries.entries()) {
    // The order changes, because whoever follows the scan finds the processor's caches emptied.
    const order = lanes.map((lane) => ({ lane, place: Math.random() })).sort((a, b) => a.place - b.place);
    for (const { lane } of order) lane.answers[i] = await timed(lane.times, () => lane.query(vector, topK));
  }

  const [baseline] = lanes;
  if (!baseline) return;
  console.log(`  top ${topK}`);
  for (const { name, times, answers } of lanes) {
    const found = answers.flatMap((ids, i) => ids.filter((id) => baseline.answers[i]?.includes(id))).length;
    const recall = found / queries.length / topK;
    const speed = quantile(baseline.times, 0.5) / quantile(times, 0.5);
    console.log(`    ${name}: recall ${recall.toFixed(3)}; ${spread(times)}; ${speed.toFixed(1)}x`);
  }
}
