import * as z from 'zod';
import { decimal, Phrase, Share, whole } from '../fields.ts';
import { limits } from '../limits.ts';

export const writingSettings = {
  chatModel: Phrase.default('gpt-6.1-terra'),
  temperature: decimal(0, 2).default(0.7),
  maxOutputTokens: whole(16, 32_000).default(512),
  reasoningTokens: whole(0, 100_000).default(2_048),
  samplingSeed: z.int32().nullable().default(null),
  maxReplySentences: whole(1, 20).default(3),
  variants: whole(1, limits.variants).default(1),
  exploreShare: Share.default(0.2),
  maxLessons: whole(0, 10).default(3),
  maxContextLength: whole(0, 20_000).default(2_000),
};
