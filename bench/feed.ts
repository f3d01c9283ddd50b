// Measures the full, plain and classic feeds on posts with known topics: npx node bench/feed.ts DATA_FOLDER
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { FeedRanking } from '../shared/contract/settings/feed.ts';
import { sha256 } from '../shared/platform/ids.ts';
import { startProduct } from './feed-product.ts';

const SETS = ['feed', 'feed-tweets'];
const READERS = 200;
const INTERESTS = 3;
const SIZE = 5;

const Row = z.object({ id: z.string(), text: z.string(), topics: z.array(z.string()) });

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error(
    'Usage: npx node bench/feed.ts DATA_FOLDER\nIt holds feed.jsonl and feed-tweets.jsonl; see docs/feed.md.',
  );
  process.exit(2);
}

const interestsOf = (reader: number, topics: string[]) =>
  topics.toSorted((a, b) => (sha256(`${reader}:${a}`) < sha256(`${reader}:${b}`) ? -1 : 1)).slice(0, INTERESTS);

const { api, load, close } = await startProduct();
console.log('| Posts | Ranking | Precision at 5 | All three interests |\n|---|---|---|---|');
for (const account of SETS) {
  const lines = (await readFile(join(folder, `${account}.jsonl`), 'utf8')).split('\n').filter((line) => line.trim());
  const rows = lines.map((line) => Row.parse(JSON.parse(line)));
  const topicsOf = new Map(rows.map(({ id, topics }) => [id, topics]));
  const topics = [...new Set(rows.flatMap((row) => row.topics))];
  await load(account, rows);

  for (const ranking of FeedRanking.options) {
    let relevant = 0;
    let covered = 0;
    for (let reader = 0; reader < READERS; reader++) {
      const interests = interestsOf(reader, topics);
      const { items } = await api.getFeed({ account, query: { interests, ranking, size: SIZE } });
      const shown = items.map(({ id }) => topicsOf.get(id) ?? []);
      relevant += shown.filter((own) => own.some((topic) => interests.includes(topic))).length;
      if (interests.every((interest) => shown.flat().includes(interest))) covered++;
    }
    // An empty place counts as a miss.
    const precision = (relevant / (READERS * SIZE)).toFixed(3);
    console.log(`| ${account} | ${ranking} | ${precision} | ${((100 * covered) / READERS).toFixed(1)}% |`);
  }
}
await close();
