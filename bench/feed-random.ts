// Times a random feed at 1,000 posts and at 100,000: npx node bench/feed-random.ts [POSTS]
import * as z from 'zod';
import { startProduct } from './feed-product.ts';

const WARM_UP = 50;
const REQUESTS = 300;

const sizes = [
  1_000,
  z.coerce
    .number()
    .int()
    .min(1_001)
    .max(1_000_000)
    .parse(process.argv[2] ?? 100_000),
];
const { api, load, close } = await startProduct({ EMBEDDING_MODEL: 'lexical' });
const runs = sizes.map((size) => ({ size, account: `posts${size}`, times: [] as number[] }));

for (const { size, account } of runs) {
  console.error(`Loading ${size} posts…`);
  await load(
    account,
    Array.from({ length: size }, (_, i) => ({ id: `p${i}`, text: `Post ${i}` })),
  );
}

// In turn, so that whatever else the machine is doing slows both alike.
for (let seed = 0; seed < WARM_UP + REQUESTS; seed++)
  for (const { account, times } of runs) {
    const started = performance.now();
    const { items } = await api.getFeed({ account, query: { mode: 'random', size: 5, seed } });
    if (items.length !== 5) throw new Error(`A feed of ${account} had ${items.length} posts`);
    if (seed >= WARM_UP) times.push(performance.now() - started);
  }
await close();

const medians = runs.map(({ times }) => times.sort((a, b) => a - b)[REQUESTS / 2] ?? Number.NaN);
for (const [i, size] of sizes.entries()) console.log(`${size} posts: median ${medians[i]?.toFixed(1)} ms`);
const [small = Number.NaN, large = Number.NaN] = medians;
console.log(`Ratio: ${(large / small).toFixed(2)} (goal: at most 1.5)`);
