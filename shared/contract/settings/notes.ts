import { Share, whole } from '../fields.ts';

export const noteSettings = {
  dailyNoteLimit: whole(0, 1e6).default(1_000),
  noteAttempts: whole(1, 20).default(5),
  maxHooks: whole(1, 10).default(3),
  maxHookLength: whole(40, 1_000).default(200),
  seedWeight: Share.default(0.5),
};
