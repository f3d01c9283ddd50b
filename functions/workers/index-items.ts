import { connectImages } from '../../shared/images/images.ts';
import { runIndexJob } from '../../shared/indexing/index-job.ts';
import type { Host } from '../../shared/platform/host.ts';
import { connectQueues } from '../../shared/platform/queues.ts';
import { connectSearch } from '../../shared/search/connect.ts';
import { workerFunction } from '../chains/worker.ts';

const connect = (host: Host) => ({ ...connectSearch(host), ...connectQueues(host), ...connectImages(host) });

export const handler = workerFunction(connect, runIndexJob);
