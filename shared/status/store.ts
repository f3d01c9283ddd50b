import type { Key } from '../platform/rows.ts';

/** Holds when a sweep last ran to its end. */
export const lastSweepKey: Key = { pk: 'DEPLOYMENT#SWEEP', sk: 'SWEEP' };
