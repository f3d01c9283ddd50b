import * as z from 'zod';
import { decimal, whole } from '../fields.ts';

export const publishingSettings = {
  dryRun: z.boolean().default(false),
  autoApprove: z.boolean().default(false),
  catchUpMinutes: decimal(0, 1_440).default(10),
  sandboxMaxLength: whole(20, 10_000).default(280),
  xAiRepliesApproved: z.boolean().default(false),
};
