import * as z from 'zod';
import { decimal, Phrase, whole } from '../fields.ts';

export const writingSettings = {
  chatModel: Phrase.default('gpt-6.1-terra'),
  temperature: decimal(0, 2).default(0.7),
  maxOutputTokens: whole(16, 32_000).default(512),
  reasoningTokens: whole(0, 100_000).default(2_048),
  samplingSeed: z.int32().nullable().default(null),
  maxReplySentences: whole(1, 20).default(3),
  maxContextLength: whole(0, 20_000).default(2_000),
};
