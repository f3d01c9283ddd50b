import { defaultSettings } from '../contract/settings.ts';
import type { PastPost } from '../contract/winner.ts';
import type { Job } from '../jobs/job.ts';
import { terms } from '../meaning/words.ts';
import { LOST, untilWon } from '../platform/contention.ts';
import { lastOfEach } from '../platform/lists.ts';
import type { Storage } from '../platform/storage.ts';
import { type Search, syncSpace } from '../search/spaces.ts';
import { readHistory } from './history.ts';
import { interactions, isMeasured, type Month, performance, type Result } from './scoring.ts';
import { historyOf, monthKey } from './store.ts';

/** What the index knows of a past post: enough to rank it before it is read. */
export type HistoryMetadata = Result & { words: string[] };

const SAMPLE_SIZE = 40;
const BEST = 5;
const MAX_WORDS = 200;

const ascending = (posts: PastPost[], measure = performance) =>
  posts.toSorted((a, b) => measure(a, defaultSettings) - measure(b, defaultSettings));

/** All of a few posts, or evenly spaced ranks of many. */
function sampled(posts: PastPost[]): Month['sample'] {
  const ranked = ascending(posts);
  const size = Math.min(SAMPLE_SIZE, ranked.length);
  const weight = ranked.length / size;
  return Array.from({ length: size }, (_, i) => ranked[Math.floor((i + 0.5) * weight)] ?? [])
    .flat()
    .map(({ kind, likes, replies, reposts, impressions }) => ({ kind, likes, replies, reposts, impressions, weight }));
}

function summary(month: string, posts: PastPost[]): Month {
  const groups = Map.groupBy(posts.filter(isMeasured), (post) => `${post.kind} ${Boolean(post.impressions)}`);
  const best = [performance, interactions].flatMap((measure) => ascending(posts, measure).slice(-BEST));
  return {
    month,
    sample: [...groups.values()].flatMap(sampled),
    best: lastOfEach(best, (post) => post.id).map(({ text: _, ...result }) => result),
  };
}

function summariseMonth({ table }: Storage, accountId: string, month: string, fresh: PastPost[]): Promise<void> {
  const key = monthKey(accountId, month);
  return untilWon(async () => {
    const row = await table.get<Month>(key);
    const { items } = await table.list<PastPost>({ index: 'time', pk: historyOf(accountId), prefix: month });
    // The index may not have caught up with this job's own posts.
    const data = summary(
      month,
      lastOfEach([...items, ...fresh], (post) => post.id),
    );
    return (await table.commit({ put: { key, data }, over: row })) ? undefined : LOST;
  });
}

export async function indexHistory(deps: Search, { subject: accountId, ids }: Job): Promise<void> {
  const posts = await readHistory(deps, accountId, ids);
  for (const [month, fresh] of Map.groupBy(posts, (post) => post.createdAt.slice(0, 7)))
    await summariseMonth(deps, accountId, month, fresh);

  await syncSpace(deps, `history.${accountId}`, ids, async () =>
    (await readHistory(deps, accountId, ids)).map(({ text, ...result }) => ({
      id: result.id,
      text,
      metadata: {
        ...result,
        words: terms(text)
          .filter((term) => term.length <= 40)
          .slice(0, MAX_WORDS),
      } satisfies HistoryMetadata,
    })),
  );
}
