import * as z from 'zod';
import { Time, text } from './fields.ts';

export const Approve = z.strictObject({
  version: z.int().min(1),
  at: Time.optional(),
  /** Sends despite a relevance block. */
  override: z.strictObject({ reason: text(1_000) }).optional(),
});
export type Approve = z.output<typeof Approve>;
