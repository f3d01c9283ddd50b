import { connect } from '../../connection.ts';
import { Failure } from '../../failure.ts';
import { isLoopback, reachable } from '../addresses.ts';
import type { Stack } from '../stack.ts';
import { reasonOf } from './findings.ts';

/** What is examined. Whatever is absent has its reason in `noStack` or `noToken`. */
export type Target = { url: string; stage?: string; token?: string; noToken?: string; stack?: Stack; noStack?: string };

/** With a stage, the address and the token are the stack's own, whatever the login is for. */
export async function stageTarget(stage: string): Promise<Target> {
  const [{ readStack }, { readSecrets }] = await Promise.all([import('../stack.ts'), import('../parameters.ts')]);
  const stack = await readStack(stage);
  const url = reachable(stack.outputs.ApiUrl);
  const token = await readSecrets(stack).then(
    (secrets) => ({ token: secrets.QUILLGATE_TOKEN, noToken: "The owner's token is not stored." }),
    (error) => ({ noToken: reasonOf(error) }),
  );
  return { url, stage, stack, ...token };
}

/** The server that other commands use, and its stack if the credentials at hand lead to one. */
export async function loginTarget(): Promise<Target> {
  const { url, token } = await connect().catch((error) => {
    throw new Failure(error.kind, `${reasonOf(error)} For a deployment on AWS, give --stage.`, { cause: error });
  });
  if (isLoopback(url) && !isLoopback(process.env.AWS_ENDPOINT_URL))
    return { url, token, noStack: 'It runs on this computer, not on AWS.' };
  const { findStack } = await import('../stack.ts');
  const unknown = { url, token, stage: isLoopback(url) ? undefined : 'STAGE' };
  return findStack(url).then(
    (stack) =>
      stack
        ? { url, token, stack, stage: stack.stage }
        : { ...unknown, noStack: `No stack in this AWS account and region has the address ${url}.` },
    (error) => ({ ...unknown, noStack: reasonOf(error) }),
  );
}
