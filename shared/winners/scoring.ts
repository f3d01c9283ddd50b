import type { Settings } from '../contract/settings.ts';
import type { PastPost } from '../contract/winner.ts';
import { DAY } from '../platform/durations.ts';

/** How a post did, without its text. */
export type Result = Omit<PastPost, 'text'>;
export type Counts = Pick<PastPost, 'kind' | 'likes' | 'replies' | 'reposts' | 'impressions'>;

/** One month of an account's history in brief, so that a post can be ranked without reading the rest. */
export type Month = {
  /** As `2027-01`. */
  month: string;
  /** Each count stands for `weight` posts like it. */
  sample: (Counts & { weight: number })[];
  best: Result[];
};

const UNKNOWN = 0.5;
// Under this many, a rank says little and the months around are drawn in.
const ENOUGH_PEERS = 30;

export const isMeasured = ({ likes, replies, reposts }: Counts) => (likes ?? replies ?? reposts) !== undefined;

export const interactions = ({ likes = 0, replies = 0, reposts = 0 }: Counts, weights: Settings) =>
  weights.likeWeight * likes + weights.replyWeight * replies + weights.repostWeight * reposts;

/** Per 1,000 impressions where they are known. Too few count as `minImpressions`, so that a tiny sample cannot win. */
export const performance = (post: Counts, settings: Settings) =>
  post.impressions
    ? (1_000 * interactions(post, settings)) / Math.max(post.impressions, settings.minImpressions)
    : interactions(post, settings);

const monthNumber = (time: string) => 12 * Number(time.slice(0, 4)) + Number(time.slice(5, 7));

/** The posts nearest in time that pass a test: an audience grows, so last year is no measure of today. */
function peers(months: readonly Month[], createdAt: string, test: (other: Counts) => boolean): Month['sample'] {
  const distance = ({ month }: Month) => Math.abs(monthNumber(month) - monthNumber(createdAt));
  const found: Month['sample'] = [];
  let reach = 1;
  for (const month of months.toSorted((a, b) => distance(a) - distance(b))) {
    if (distance(month) > reach && found.length >= ENOUGH_PEERS) break;
    reach = Math.max(reach, distance(month));
    found.push(...month.sample.filter(test));
  }
  return found;
}

function rankScore(post: Result, months: readonly Month[], settings: Settings): number {
  const sameKind = (other: Counts) => other.kind === post.kind;
  // A rate is comparable only with rates, and a reply with replies; with too few of those, the next best will do.
  const ways = [
    ...(post.impressions
      ? [{ test: (other: Counts) => sameKind(other) && Boolean(other.impressions), measure: performance }]
      : []),
    { test: sameKind, measure: interactions },
    { test: () => true, measure: interactions },
  ];
  for (const { test, measure } of ways) {
    const others = peers(months, post.createdAt, test);
    const own = measure(post, settings);
    const share = (holds: (value: number) => boolean) =>
      others.reduce((sum, other) => sum + (holds(measure(other, settings)) ? other.weight : 0), 0);
    const [below, equal, all] = [share((value) => value < own), share((value) => value === own), share(() => true)];
    if (equal < all) return own === 0 ? 0 : (below + equal / 2) / all;
  }
  return UNKNOWN;
}

function maxScore(post: Result, months: readonly Month[], settings: Settings): number {
  const own = performance(post, settings);
  const best = months
    .flatMap((month) => month.best)
    .reduce((most, other) => Math.max(most, performance(other, settings)), own);
  return best === 0 ? UNKNOWN : own / best;
}

export function engagementScore(post: Result, months: readonly Month[], settings: Settings): number {
  if (!isMeasured(post)) return UNKNOWN;
  return (settings.scoring === 'max' ? maxScore : rankScore)(post, months, settings);
}

export function retrievalWeight(score: number, createdAt: string, now: number, settings: Settings): number {
  const ageDays = Math.min(Math.max(0, now - Date.parse(createdAt)) / DAY, settings.maxDecayDays);
  return score * Math.exp((-Math.LN2 * ageDays) / settings.halfLifeDays);
}
