import type { Account } from '../contract/account.ts';
import type { Post } from '../contract/feed.ts';
import type { Outcome } from '../contract/messages.ts';
import type { Settings } from '../contract/settings.ts';
import type { Queues } from '../platform/queues.ts';
import type { Storage, Table } from '../platform/storage.ts';

export type NetworkAccount = Pick<Account, 'id' | 'network' | 'handle' | 'collection'> & { settings: Settings };

/** `unretriedTable` sends each request once: around a send, only our own rules decide what is repeated. */
export type Sending = Storage & Queues & { unretriedTable: Table };

export type Outgoing = {
  /** The same for every attempt at one draft, so that the network can tell a repeat. */
  key: string;
  text: string;
  inReplyToId?: string;
};

export type Network = {
  /** Whether its rules allow answering strangers with nobody looking. */
  allowsUnattendedReplies: boolean;
  measure: (account: NetworkAccount, text: string) => { length: number; limit: number };
  /** The post as it stands now, or nothing if it is gone. Throws when it cannot tell. */
  readPost: (deps: Storage, account: NetworkAccount, id: string) => Promise<Post | undefined>;
  /** Throwing means that the post may or may not be out. */
  send: (
    deps: Sending,
    account: NetworkAccount,
    post: Outgoing,
  ) => Promise<Extract<Outcome, { result: 'sent' | 'refused' }>>;
  /** Likes or reshares a post, once for each account. A network that forbids doing so automatically has none. */
  react?: (
    deps: Storage,
    account: NetworkAccount,
    postId: string,
    count: 'likes' | 'reshares',
  ) => Promise<'done' | 'already_done' | 'gone'>;
  /** The id of what was sent under this key, or nothing if nothing was. Throws when it cannot tell. */
  findSent: (deps: Storage, account: NetworkAccount, key: string) => Promise<string | undefined>;
};
