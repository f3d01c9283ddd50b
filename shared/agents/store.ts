import type { RunReport } from '../contract/agent.ts';
import type { Key } from '../platform/rows.ts';

export type Schedule = {
  enabled: boolean;
  /** When it last started a run. */
  firedAt?: number;
};

/** The latest run, with all that another worker needs to carry it on. */
export type Run = RunReport & {
  /** The posts still to be decided on; absent until the feed has been read. */
  candidates?: string[];
  triedSeeds: string[];
  /** Replies put in the queue since the last that mentioned the product. Each run takes it over from the one before. */
  sinceMention: number;
};

const rowOf = (accountId: string, sk: string): Key => ({ pk: `ACCOUNT#${accountId}`, sk });

export const scheduleKey = (accountId: string) => rowOf(accountId, 'AUTOPILOT');
export const runKey = (accountId: string) => rowOf(accountId, 'AUTOPILOT#RUN');

/** Names the draft that an agent wrote for a post. */
export const replyKey = ({ id, collection }: { id: string; collection: string }, postId: string) =>
  rowOf(id, `AGENT_REPLY#${collection}#${postId}`);
