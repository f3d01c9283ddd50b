// Clients and logs outlive a request, so the id of the work in hand is not an argument: the chains set it around a
// request, a job or a step, and log lines, jobs and executions take it from here.
import { AsyncLocalStorage } from 'node:async_hooks';

const ids = new AsyncLocalStorage<string>();

export const withCorrelation = <T>(id: string, work: () => T): T => ids.run(id, work);

export const currentCorrelation = () => ids.getStore();
