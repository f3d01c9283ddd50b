import * as z from 'zod';
import { whole } from '../fields.ts';

export const pullingSettings = {
  /** With 0, posts are pulled only by hand. */
  pullEveryMinutes: whole(0, 7 * 24 * 60).default(60),
  pulledPostDays: whole(1, 365).default(7),
  // Two searches a day then cost about $9 a month, which leaves over half of the default budget.
  xReadsPerDay: whole(0, 100_000).default(50),
  feedMentions: z.boolean().default(true),
};
