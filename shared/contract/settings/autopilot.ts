import { whole } from '../fields.ts';
import { FeedSize } from './feed.ts';

export const autopilotSettings = {
  autopilotEveryMinutes: whole(5, 7 * 24 * 60).default(60),
  autopilotMaxReplies: whole(0, 10).default(3),
  autopilotMaxPosts: whole(0, 10).default(1),
  autopilotMaxWaiting: whole(1, 100).default(10),
  autopilotFeedSize: FeedSize.default(10),
  /** At most one reply in this many mentions the product; none does, with `null`. */
  autopilotMentionEvery: whole(5, 1_000).nullable().default(5),
};
