import { type ActiveAccount, standingTopics } from '../accounts/accounts.ts';
import type { PastPost, Winner } from '../contract/winner.ts';
import { terms } from '../meaning/words.ts';
import { lastOfEach } from '../platform/lists.ts';
import { oneLine, shortened } from '../platform/prompt-text.ts';
import { type Search, type Topic, topicsOf } from '../search/spaces.ts';
import { postFormat, replyArchetype } from './classify.ts';
import { readHistory } from './history.ts';
import type { HistoryMetadata } from './index-history.ts';
import { engagementScore, type Month, performance, type Result, retrievalWeight } from './scoring.ts';
import { monthsOf } from './store.ts';

// Every candidate is weighed before any is cut, so these only bound the work for a very long history.
const BY_WORD = 1_000;
const BY_MEANING = 100;

async function postsOn(topic: Topic, accountId: string): Promise<Result[]> {
  const wanted = terms(topic.text).slice(0, 50);
  // All of a short topic's words must be there; of a whole post's, enough that one common word is not a match.
  const needed = wanted.length <= 2 ? wanted.length : Math.max(2, Math.ceil(wanted.length / 3));
  const space = `history.${accountId}` as const;
  const [named, near] = await Promise.all([
    wanted.length > 0 ? topic.nearest<HistoryMetadata>(space, BY_WORD, { words: { $in: wanted } }) : [],
    topic.nearest<HistoryMetadata>(space, BY_MEANING),
  ]);
  return [
    ...named.filter(({ metadata }) => wanted.filter((term) => metadata.words.includes(term)).length >= needed),
    ...near.filter(({ score }) => score >= topic.floor),
  ].map((match) => match.metadata);
}

/** The best posts on any of the topics; with `topics` left out, the best of all. */
export async function winnersOn(deps: Search, account: ActiveAccount, topics?: Topic[]): Promise<Winner[]> {
  const { settings } = account;
  const [{ items: months }, onTopic] = await Promise.all([
    deps.table.list<Month>({ pk: monthsOf(account.id) }),
    topics && Promise.all(topics.map((topic) => postsOn(topic, account.id))),
  ]);

  const ranked = <T extends Result>(posts: T[], size: number) =>
    posts
      .map((post) => {
        const score = engagementScore(post, months, settings);
        const weight = retrievalWeight(score, post.createdAt, deps.now(), settings);
        return { ...post, performance: performance(post, settings), engagementScore: score, retrievalWeight: weight };
      })
      .filter((post) => post.engagementScore >= settings.minEngagementScore)
      .sort((a, b) => b.retrievalWeight - a.retrievalWeight || b.performance - a.performance)
      .slice(0, size);

  const candidates = lastOfEach(onTopic?.flat() ?? months.flatMap((month) => month.best), (post) => post.id);
  // The index can lag, so the shortlist is read from the table and ranked again.
  const shortlist = ranked(candidates, 2 * settings.maxWinners).map((post) => post.id);
  return ranked<PastPost>(await readHistory(deps, account.id, shortlist), settings.maxWinners).map((post) => ({
    ...post,
    preview: shortened(oneLine(post.text), settings.previewLength),
    archetype: post.kind === 'reply' ? replyArchetype(post.text) : postFormat(post.text),
  }));
}

export async function findWinners(deps: Search, account: ActiveAccount, topic?: string): Promise<Winner[]> {
  const texts = topic ? [topic] : standingTopics(account);
  return winnersOn(deps, account, texts.length > 0 ? await topicsOf(deps, texts) : undefined);
}

/** The past posts that are nearest in meaning to a text. */
export async function similarPastPosts(
  deps: Search,
  accountId: string,
  text: string,
  size: number,
): Promise<PastPost[]> {
  const [topic] = await topicsOf(deps, [text]);
  const matches = (await topic?.nearest<HistoryMetadata>(`history.${accountId}`, size)) ?? [];
  return readHistory(
    deps,
    accountId,
    matches.map((match) => match.metadata.id),
  );
}
