import * as z from 'zod';
import { Share, whole } from '../fields.ts';

export const FeedMode = z.enum(['preference', 'random', 'hybrid']);
export const FeedSize = whole(1, 20);

export const feedSettings = {
  feedMode: FeedMode.default('preference'),
  feedSize: FeedSize.default(5),
  randomShare: Share.default(0.3),
};
