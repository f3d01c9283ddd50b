import { randomBytes } from 'node:crypto';
import { Logger } from '@aws-lambda-powertools/logger';
import type { Context } from 'aws-lambda';
import type { Host } from '../../shared/platform/host.ts';

type Invoke<Event, Result> = (event: Event, context: Context) => Promise<Result>;

/** What Lambda calls. `using` builds the same function on another host: a laptop's, or a test's. */
export type Handler<Event, Result> = Invoke<Event, Result> & { using: (host: Host) => Invoke<Event, Result> };

/**
 * middy would answer just before the timeout. Lambda would then freeze the unfinished work and resume it during a later
 * invocation, long after its lease. Left to time out, the work is killed.
 */
export const LET_LAMBDA_TIME_OUT = { timeoutEarlyInMillis: 0 };

function lambdaHost(): Host {
  const logger = new Logger();
  return {
    env: process.env,
    now: Date.now,
    random: () => randomBytes(6).readUIntBE(0, 6) / 2 ** 48,
    log: {
      info: (message, fields = {}) => logger.info(message, fields),
      warn: (message, fields = {}) => logger.warn(message, fields),
      error: (message, fields = {}) => logger.error(message, fields),
    },
  };
}

export function defineHandler<Event, Result>(using: (host: Host) => Invoke<Event, Result>): Handler<Event, Result> {
  let invoke: Invoke<Event, Result> | undefined;
  const onLambda: Invoke<Event, Result> = async (event, context) => {
    invoke ??= using(lambdaHost());
    return invoke(event, context);
  };
  return Object.assign(onLambda, { using });
}
