import { processNote } from '../../shared/notes/process-note.ts';
import { connectChat } from '../../shared/platform/chat.ts';
import type { Host } from '../../shared/platform/host.ts';
import { connectQueues } from '../../shared/platform/queues.ts';
import { connectSearch } from '../../shared/search/connect.ts';
import { workerFunction } from '../chains/worker.ts';

const connect = (host: Host) => ({ ...connectSearch(host), ...connectChat(host), ...connectQueues(host) });

export const handler = workerFunction(connect, processNote);
