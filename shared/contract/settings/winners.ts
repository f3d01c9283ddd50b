import * as z from 'zod';
import { decimal, Share, whole } from '../fields.ts';

const Weight = decimal(0, 1_000);

export const winnerSettings = {
  scoring: z.enum(['rank', 'max']).default('rank'),
  likeWeight: Weight.default(3),
  replyWeight: Weight.default(5),
  repostWeight: Weight.default(4),
  minImpressions: whole(1, 1e9).default(1_000),
  minAgeHours: decimal(0, 720).default(12),
  halfLifeDays: decimal(0.1, 36_500).default(14),
  maxDecayDays: decimal(0, 36_500).default(56),
  minEngagementScore: Share.default(0.1),
  maxWinners: whole(1, 20).default(5),
  previewLength: whole(20, 1_000).default(120),
};
