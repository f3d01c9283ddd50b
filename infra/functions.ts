import { type QueueName, SEND_TIMEOUT_SECONDS, type SecretName } from '../shared/contract/deployment.ts';

type TableAction = 'GetItem' | 'BatchGetItem' | 'Query' | 'Scan' | 'PutItem' | 'DeleteItem' | 'BatchWriteItem';

/** What one function is and all that its role allows. */
export type FunctionSpec = {
  folder: 'api' | 'workers' | 'steps' | 'schedules';
  timeoutSeconds: number;
  table: readonly TableAction[];
  images?: readonly ('GetObject' | 'PutObject' | 'DeleteObject')[];
  secrets?: readonly SecretName[];
  sendsTo?: readonly QueueName[];
  /** Reads how many messages wait in those queues. */
  measuresQueues?: boolean;
  startsPublishing?: boolean;
};

const chat = ['OPENAI_API_KEY', 'CHAT_API_KEY'] as const;
const search = ['OPENAI_API_KEY', 'EMBEDDING_API_KEY', 'PINECONE_API_KEY', 'PINECONE_HOST'] as const;
// A call to a network can refresh its token, spend from the budget, or pause the account.
const networks = ['CREDENTIALS_KEY'] as const;
const read = ['GetItem', 'BatchGetItem', 'Query'] as const;
const write = ['PutItem', 'DeleteItem'] as const;

// One second under API Gateway's limit, so that the function gives the last word.
const api = (spec: Omit<FunctionSpec, 'folder' | 'timeoutSeconds'>): FunctionSpec => ({
  ...spec,
  folder: 'api',
  timeoutSeconds: 29,
  secrets: ['QUILLGATE_TOKEN', ...(spec.secrets ?? [])],
});

const specs = {
  'manage-accounts': api({ table: ['GetItem', 'Query', ...write], secrets: ['OPENAI_API_KEY'], sendsTo: ['index'] }),
  'manage-connections': api({ table: [...read, ...write], secrets: networks, sendsTo: ['index', 'network'] }),
  'manage-images': api({ table: ['GetItem', 'Query', ...write], images: ['GetObject', 'PutObject', 'DeleteObject'] }),
  'pull-posts': api({ table: [...read, ...write, 'BatchWriteItem'], secrets: networks, sendsTo: ['index', 'network'] }),
  'manage-data': api({
    table: [...read, ...write],
    images: ['GetObject', 'PutObject'],
    sendsTo: ['notes', 'index'],
  }),
  'manage-notes': api({ table: [...read, ...write], sendsTo: ['notes'] }),
  'manage-posts': api({ table: [...read, ...write, 'BatchWriteItem'], sendsTo: ['index'] }),
  'find-winners': api({ table: [...read, ...write], secrets: search }),
  'retrieve-feed': api({ table: [...read, ...write, 'BatchWriteItem'], secrets: search }),
  'run-agent': api({
    table: [...read, ...write],
    secrets: [...chat, ...search, ...networks],
    sendsTo: ['drafts'],
    startsPublishing: true,
  }),
  'generate-draft': api({
    table: [...read, ...write],
    secrets: [...chat, ...search, ...networks],
    sendsTo: ['drafts'],
    startsPublishing: true,
  }),
  'review-drafts': api({ table: [...read, ...write], startsPublishing: true }),
  'extract-seeds': {
    folder: 'workers',
    timeoutSeconds: 600,
    table: [...read, ...write],
    secrets: [...chat, ...search],
    sendsTo: ['notes'],
  },
  'index-items': {
    folder: 'workers',
    timeoutSeconds: 120,
    table: [...read, ...write, 'BatchWriteItem', 'Scan'],
    images: ['DeleteObject'],
    secrets: search,
    sendsTo: ['index'],
  },
  'write-draft': {
    folder: 'workers',
    timeoutSeconds: 600,
    table: [...read, ...write],
    secrets: [...chat, ...search, ...networks],
    sendsTo: ['drafts'],
    startsPublishing: true,
  },
  'sync-network': {
    folder: 'workers',
    timeoutSeconds: 300,
    table: [...read, ...write, 'BatchWriteItem'],
    secrets: [...search, ...networks],
    sendsTo: ['index', 'network'],
  },
  'verify-draft': {
    folder: 'steps',
    timeoutSeconds: 30,
    table: [...read, 'PutItem'],
    secrets: [...chat, ...search, ...networks],
  },
  'send-draft': {
    folder: 'steps',
    timeoutSeconds: SEND_TIMEOUT_SECONDS,
    images: ['GetObject'],
    table: ['GetItem', 'BatchGetItem', 'PutItem'],
    secrets: networks,
    sendsTo: ['index'],
  },
  'record-outcome': { folder: 'steps', timeoutSeconds: 15, table: ['GetItem', 'BatchGetItem', 'PutItem'] },
  sweep: {
    folder: 'schedules',
    timeoutSeconds: 55,
    table: [...read, 'PutItem'],
    secrets: networks,
    sendsTo: ['notes', 'index', 'drafts', 'network'],
    measuresQueues: true,
    startsPublishing: true,
  },
} satisfies Record<string, FunctionSpec>;

export type FunctionName = keyof typeof specs;
export const functions: Record<FunctionName, FunctionSpec> = specs;
