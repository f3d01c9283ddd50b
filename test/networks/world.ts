// What the one suite needs of a network: a way to be other people there, and to make it fail.

export type User = { handle: string; authorId: string /** The body of `PUT …/connection`. */; login: object };

export type Published = {
  id: string;
  /** As a reader sees it, with whole links. */
  text: string;
  inReplyToId?: string;
  /** Where its links lead, and the ids of those whom it notifies. */
  links: string[];
  mentions: string[];
  images: { alt: string }[];
};

/** What can become of a request that publishes a post. */
export type Failure =
  | 'stored_then_504'
  | 'stored_then_cut'
  | 'dropped_with_503'
  /** Answers with success, names no post and stores none. */
  | 'no_id'
  /** Resets 10 minutes from now. */
  | 'rate_limit'
  | 'forbidden'
  | 'invalid';

export type World = {
  /** Variables that the product needs to reach it. */
  env: Record<string, string>;
  /** `name` is lower-case letters and digits; the handle is the network's form of it. */
  signUp(name: string): Promise<User>;
  /** `@handle` in the text mentions that user. */
  post(user: User, text: string, options?: { replyTo?: string }): Promise<{ id: string; url: string }>;
  edit(user: User, id: string, text: string): Promise<void>;
  remove(user: User, id: string): Promise<void>;
  like(user: User, id: string): Promise<void>;
  /** Oldest first. */
  postsBy(user: User): Promise<Published[]>;
  /** How many of the product's requests to publish have arrived for this user, whatever became of them. */
  writes(user: User): number;
  /** Lets `after` of those through, then fails one. */
  fail(user: User, failure: Failure, options?: { after?: number }): void;
  /** The user's next post cannot be read or answered for this many milliseconds. */
  lag(user: User, ms: number): void;
  /** No token of the user's works or can be refreshed, and `login` is replaced by one that does. */
  revoke(user: User): Promise<void>;
  /** The network locks the account. */
  flag(user: User): Promise<void>;
  /** Every secret that has been given out, to look for where it must not be. */
  secrets(): string[];
  close(): Promise<void>;
};
