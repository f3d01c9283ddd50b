import * as z from 'zod';
import { Kind } from './winner.ts';

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const InsightsQuery = z.strictObject({
  timeZone: z.string().max(100).refine(isTimeZone, 'must be an IANA time zone, such as Europe/Lisbon').default('UTC'),
  kind: Kind.default('post'),
});
export type InsightsQuery = z.output<typeof InsightsQuery>;

export const InsightGroup = z.object({
  dimension: z.enum(['topic', 'format', 'length', 'hour']),
  label: z.string(),
  posts: z.int(),
  /** The group's mean rank, 0..1. */
  percentile: z.number(),
  /** Widened for the number of groups tested. Absent where there are too few posts to test. */
  interval: z.object({ low: z.number(), high: z.number() }).optional(),
  /** `nothing_to_compare`: the group holds all of the posts, or nearly all. */
  verdict: z.enum(['better', 'worse', 'unclear', 'too_few', 'nothing_to_compare']),
});
export type InsightGroup = z.output<typeof InsightGroup>;

export const Insights = z.object({
  /** How many posts had results that could be ranked. */
  posts: z.int(),
  timeZone: z.string(),
  /** The groups that did better or worse than chance explains, the largest difference first. */
  claims: z.array(InsightGroup.extend({ sentence: z.string() })),
  groups: z.array(InsightGroup),
});
export type Insights = z.output<typeof Insights>;
