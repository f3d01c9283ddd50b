import middy from '@middy/core';
import * as z from 'zod';
import { loadAccount } from '../../shared/accounts/accounts.ts';
import type { Host } from '../../shared/platform/host.ts';
import type { Storage } from '../../shared/platform/storage.ts';
import { defineHandler, LET_LAMBDA_TIME_OUT } from './handler.ts';
import { paidBy } from './payer.ts';

const ForAccount = z.object({ accountId: z.string() });

async function payerOf(deps: Storage, event: unknown) {
  const accountId = ForAccount.safeParse(event).data?.accountId;
  return accountId === undefined ? undefined : loadAccount(deps, accountId);
}

/** A function that Step Functions or a schedule calls: it checks its input, and logs a failure before passing it on. */
export function taskFunction<Deps extends Storage, Input extends z.ZodType, Result>(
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
      .handler((event) =>
        paidBy(
          deps,
          () => payerOf(deps, event),
          () => run(deps, input.parse(event)),
        ),
      );
  });
}
