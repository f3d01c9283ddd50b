import { DAY } from '../platform/durations.ts';
import { type Month, peersIn } from './months.ts';
import { type Percentile, percentilesAmong } from './percentiles.ts';
import { interactions, isJudged, isYoung, type Judging, performance, type Result } from './results.ts';

export const UNKNOWN = 0.5;

/** How to judge one account's posts at one moment. */
export type Scale = Judging & { percentile: Percentile; engagementScore: (post: Result) => number };

export function scaleOf(months: readonly Month[], judging: Judging): Scale {
  const { settings } = judging;
  const percentile = percentilesAmong(peersIn(months), judging);
  const best = months
    .flatMap((month) => month.best)
    .reduce((most, post) => (isJudged(post, judging) ? Math.max(most, performance(post, settings)) : most), 0);

  function byRank(post: Result): number {
    const rank = percentile(post);
    if (rank === undefined) return UNKNOWN;
    // Decay spans a factor of 16, so on a plain rank any middling recent post would beat the best older one.
    return interactions(post, settings) === 0 ? 0 : rank ** 2;
  }

  function byBest(post: Result): number {
    const own = performance(post, settings);
    return isJudged(post, judging) && Math.max(own, best) > 0 ? own / Math.max(own, best) : UNKNOWN;
  }

  return { ...judging, percentile, engagementScore: settings.scoring === 'max' ? byBest : byRank };
}

function decay({ createdAt }: Result, { settings, now }: Judging): number {
  const ageDays = Math.min(Math.max(0, now - Date.parse(createdAt)) / DAY, settings.maxDecayDays);
  return Math.exp((-Math.LN2 * ageDays) / settings.halfLifeDays);
}

/** Those of the posts that can be winners, with their figures, best first. */
export function bestFirst<T extends Result>(posts: readonly T[], scale: Scale) {
  return posts
    .filter((post) => !isYoung(post, scale))
    .map((post) => {
      const engagementScore = scale.engagementScore(post);
      const retrievalWeight = engagementScore * decay(post, scale);
      return { ...post, performance: performance(post, scale.settings), engagementScore, retrievalWeight };
    })
    .filter((post) => post.engagementScore >= scale.settings.minEngagementScore)
    .sort((a, b) => b.retrievalWeight - a.retrievalWeight || b.performance - a.performance);
}
