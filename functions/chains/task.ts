import middy from '@middy/core';
import type * as z from 'zod';
import type { Host } from '../../shared/platform/host.ts';
import { defineHandler, LET_LAMBDA_TIME_OUT } from './handler.ts';

/** A function that Step Functions or a schedule calls: it checks its input, and logs a failure before passing it on. */
export function taskFunction<Deps, Input extends z.ZodType, Result>(
  input: Input,
  connect: (host: Host) => Deps,
  run: (deps: Deps, input: z.output<Input>) => Promise<Result>,
) {
  return defineHandler<unknown, Result>((host) => {
    const deps = connect(host);
    return middy<unknown, Result>(LET_LAMBDA_TIME_OUT)
      .onError(({ error, context }) =>
        host.log.error('The function failed', { requestId: context.awsRequestId, error }),
      )
      .handler((event) => run(deps, input.parse(event)));
  });
}
