import * as z from 'zod';
import { Account, AccountInput, AccountPatch, Pause } from './account.ts';
import { Preview, Relevance, RelevanceInput, Thresholds } from './check.ts';
import { Approve, Draft, DraftInput, DraftQuery, Edit, Redraft, Reject, Resolve } from './draft.ts';
import { Decision, DecisionInput, Feed, FeedQuery, Post } from './feed.ts';
import { Accepted, batch, Id, listOf, Paging, Phrase } from './fields.ts';
import { Note, NoteInput, NotePath, NoteStatus, NotesReceipt, Seed } from './note.ts';
import { ReplyStatus, Status } from './status.ts';
import { PastPost, Winner } from './winner.ts';

export type ApiFunction =
  | 'manage-accounts'
  | 'manage-notes'
  | 'manage-posts'
  | 'find-winners'
  | 'retrieve-feed'
  | 'generate-draft'
  | 'review-drafts';

export type Route = {
  method: 'GET' | 'PUT' | 'POST' | 'PATCH' | 'DELETE';
  path: string;
  summary: string;
  /** What a token must be allowed to do. */
  scope: 'public' | 'read' | 'write' | 'approve' | 'own';
  function: ApiFunction;
  query?: z.ZodObject;
  body?: z.ZodType;
  output: z.ZodType;
  /** 200, when it is left out. */
  status?: number;
};

const A = '/v1/accounts/{account}';
const C = '/v1/collections/{collection}';
const Deleted = z.object({ deleted: z.int() });

export const routes = {
  getHealth: {
    method: 'GET',
    path: '/v1/health',
    summary: 'Say whether the API is up',
    scope: 'public',
    function: 'manage-accounts',
    output: z.object({ ok: z.literal(true) }),
  },
  pauseDeployment: {
    method: 'PUT',
    path: '/v1/pause',
    summary: 'Pause or resume sending for every account',
    scope: 'own',
    function: 'manage-accounts',
    body: Pause,
    output: Pause,
  },
  rebuildIndex: {
    method: 'POST',
    path: '/v1/index/rebuild',
    summary: 'Rebuild the vector index with the configured embedding model',
    scope: 'own',
    function: 'manage-accounts',
    output: z.object({ model: z.string() }),
    status: 202,
  },
  listAccounts: {
    method: 'GET',
    path: '/v1/accounts',
    summary: 'List accounts',
    scope: 'read',
    function: 'manage-accounts',
    query: Paging,
    output: listOf(Account),
  },
  putAccount: {
    method: 'PUT',
    path: A,
    summary: 'Create or replace an account',
    scope: 'own',
    function: 'manage-accounts',
    body: AccountInput,
    output: Account,
  },
  patchAccount: {
    method: 'PATCH',
    path: A,
    summary: 'Change some fields or settings of an account',
    scope: 'own',
    function: 'manage-accounts',
    body: AccountPatch,
    output: Account,
  },
  getAccount: {
    method: 'GET',
    path: A,
    summary: 'Read an account',
    scope: 'read',
    function: 'manage-accounts',
    output: Account,
  },
  pauseAccount: {
    method: 'PUT',
    path: `${A}/pause`,
    summary: 'Pause or resume sending for an account',
    scope: 'approve',
    function: 'manage-accounts',
    body: Pause,
    output: Pause,
  },
  getStatus: {
    method: 'GET',
    path: `${A}/status`,
    summary: 'Show waiting work, overdue drafts and the models in use',
    scope: 'read',
    function: 'manage-accounts',
    output: Status,
  },
  getReplyStatus: {
    method: 'GET',
    path: `${A}/status/reply`,
    summary: "Count the last hour's blocks by reason",
    scope: 'read',
    function: 'manage-accounts',
    output: ReplyStatus,
  },

  addNotes: {
    method: 'POST',
    path: `${A}/notes`,
    summary: 'Add or replace notes',
    scope: 'write',
    function: 'manage-notes',
    body: z.strictObject({ notes: batch(NoteInput) }),
    output: NotesReceipt,
    status: 202,
  },
  listNotes: {
    method: 'GET',
    path: `${A}/notes`,
    summary: 'List notes',
    scope: 'read',
    function: 'manage-notes',
    query: Paging.extend({ status: NoteStatus.optional() }),
    output: listOf(Note),
  },
  removeNotes: {
    method: 'POST',
    path: `${A}/notes/remove`,
    summary: 'Remove notes, with their passages and unused seeds',
    scope: 'write',
    function: 'manage-notes',
    body: z.strictObject({ paths: batch(NotePath) }),
    output: Deleted,
  },
  retryNote: {
    method: 'POST',
    path: `${A}/notes/{id}/retry`,
    summary: 'Try a failed note again',
    scope: 'write',
    function: 'manage-notes',
    output: Note,
    status: 202,
  },
  listSeeds: {
    method: 'GET',
    path: `${A}/seeds`,
    summary: 'List post ideas',
    scope: 'read',
    function: 'manage-notes',
    query: Paging,
    output: listOf(Seed),
  },

  addHistory: {
    method: 'POST',
    path: `${A}/history`,
    summary: "Add the account's past posts and their results",
    scope: 'write',
    function: 'manage-posts',
    body: z.strictObject({ posts: batch(PastPost) }),
    output: Accepted,
    status: 202,
  },
  findWinners: {
    method: 'GET',
    path: `${A}/winners`,
    summary: "Find the account's best past posts on a topic",
    scope: 'read',
    function: 'find-winners',
    query: z.strictObject({ topic: Phrase.optional(), limit: Paging.shape.limit }),
    output: listOf(Winner),
  },

  addPosts: {
    method: 'POST',
    path: `${C}/posts`,
    summary: 'Add or replace posts in a collection',
    scope: 'write',
    function: 'manage-posts',
    body: z.strictObject({ posts: batch(Post) }),
    output: Accepted,
    status: 202,
  },
  listPosts: {
    method: 'GET',
    path: `${C}/posts`,
    summary: "List a collection's posts, newest first",
    scope: 'read',
    function: 'manage-posts',
    query: Paging.extend({ authorId: Id.optional() }),
    output: listOf(Post),
  },
  deletePost: {
    method: 'DELETE',
    path: `${C}/posts/{id}`,
    summary: 'Delete a post from a collection',
    scope: 'write',
    function: 'manage-posts',
    output: Deleted,
  },
  getFeed: {
    method: 'GET',
    path: `${A}/feed`,
    summary: 'Find posts worth answering',
    scope: 'read',
    function: 'retrieve-feed',
    query: FeedQuery,
    output: Feed,
  },
  decide: {
    method: 'POST',
    path: `${A}/decisions`,
    summary: 'Have an agent read a feed and say what it would do',
    scope: 'write',
    function: 'retrieve-feed',
    body: DecisionInput,
    output: Decision,
  },

  judgeRelevance: {
    method: 'POST',
    path: `${A}/relevance`,
    summary: 'Run the relevance gate alone on pairs of texts',
    scope: 'write',
    function: 'generate-draft',
    body: RelevanceInput,
    output: listOf(Relevance),
  },
  createDraft: {
    method: 'POST',
    path: `${A}/drafts`,
    summary: 'Write a post or a reply, and run the gates on it',
    scope: 'write',
    function: 'generate-draft',
    body: DraftInput,
    output: Draft,
    status: 201,
  },
  editDraft: {
    method: 'PATCH',
    path: `${A}/drafts/{id}`,
    summary: "Change a draft's text, which voids its approval",
    scope: 'write',
    function: 'generate-draft',
    body: Edit,
    output: Draft,
  },
  redraft: {
    method: 'POST',
    path: `${A}/drafts/{id}/redraft`,
    summary: 'Write a draft again, against its target as it now stands',
    scope: 'write',
    function: 'generate-draft',
    body: Redraft,
    output: Draft,
  },
  previewThresholds: {
    method: 'POST',
    path: `${A}/gates/preview`,
    summary: 'Show which recent verdicts other thresholds would flip',
    scope: 'read',
    function: 'generate-draft',
    body: Thresholds,
    output: Preview,
  },
  listDrafts: {
    method: 'GET',
    path: `${A}/drafts`,
    summary: 'List drafts, newest first',
    scope: 'read',
    function: 'review-drafts',
    query: DraftQuery,
    output: listOf(Draft),
  },
  getDraft: {
    method: 'GET',
    path: `${A}/drafts/{id}`,
    summary: 'Read a draft',
    scope: 'read',
    function: 'review-drafts',
    output: Draft,
  },
  approveDraft: {
    method: 'POST',
    path: `${A}/drafts/{id}/approve`,
    summary: 'Approve a version of a draft, for now or for later',
    scope: 'approve',
    function: 'review-drafts',
    body: Approve,
    output: Draft,
  },
  rejectDraft: {
    method: 'POST',
    path: `${A}/drafts/{id}/reject`,
    summary: 'Reject a draft, or call off a scheduled one',
    scope: 'approve',
    function: 'review-drafts',
    body: Reject,
    output: Draft,
  },
  resolveDraft: {
    method: 'POST',
    path: `${A}/drafts/{id}/resolve`,
    summary: 'Say what became of a send whose outcome is unknown',
    scope: 'approve',
    function: 'review-drafts',
    body: Resolve,
    output: Draft,
  },
} as const satisfies Record<string, Route>;

export type Routes = typeof routes;
export type RouteName = keyof Routes;

/** `{ account: string, id: string }` for a path that names those two. */
export type PathParams<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & PathParams<Rest>
  : unknown;
