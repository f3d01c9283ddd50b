import { assemble } from '../local/assembly.ts';
import { serveDispatch } from '../local/aws/transports.ts';
import { createGateway } from '../local/gateway/gateway.ts';
import { listenOnLoopback } from '../local/http.ts';
import { localTemplates } from '../local/template/templates.ts';
import { startVectorIndex } from '../local/vectors/server.ts';
import { createClient } from '../shared/contract/client.ts';

const log = { info() {}, warn() {}, error() {} };

export const sqsEvent = (bodies) => ({ Records: bodies.map((body, i) => ({ messageId: `m${i}`, body })) });

/** The product with nothing polled, scheduled or executed, for tests that deliver each message themselves. */
export async function startAtRest({ templates, token = 'a-token-for-the-tests', fails = () => false } = {}) {
  let offset = 0;
  const now = () => Date.now() + offset;
  const executions = [];
  const index = await startVectorIndex({ apiKey: 'key' });
  const endpoint = await serveDispatch(async (request) =>
    fails(request.headers['x-amz-target'].split('.')[1], request.body)
      ? { status: 400, headers: {}, body: '{"__type":"InjectedFault"}' }
      : standIns.dispatch(request),
  );
  const assembly = await assemble({
    templates: templates ?? (await localTemplates()),
    env: { QUILLGATE_TOKEN: token, EMBEDDING_MODEL: 'lexical', PINECONE_HOST: index.url, PINECONE_API_KEY: 'key' },
    endpoint: endpoint.url,
    onExecution: async ({ input }) => executions.push(input),
    log,
    now,
  });
  const { blueprint, standIns, invoke, functionEnv } = assembly;
  const server = await listenOnLoopback(createGateway({ routes: blueprint.routes, invoke, now, log }));

  /** Takes every waiting message off a worker's queue, and returns their bodies. */
  async function take(worker) {
    const QueueUrl = blueprint.mappings.find(({ functionName }) => functionName === worker).queue.url;
    const authorization = `AWS4-HMAC-SHA256 Credential=${standIns.accessKeyOf(worker)}/`;
    const call = async (action, input) => {
      const headers = { authorization, 'x-amz-target': `AmazonSQS.${action}` };
      return JSON.parse((await standIns.dispatch({ headers, body: JSON.stringify({ QueueUrl, ...input }) })).body);
    };
    const { Messages = [] } = await call('ReceiveMessage', { MaxNumberOfMessages: 10 });
    for (const { ReceiptHandle } of Messages) await call('DeleteMessage', { ReceiptHandle });
    return Messages.length === 0 ? [] : [...Messages.map(({ Body }) => Body), ...(await take(worker))];
  }

  return {
    url: server.url,
    token,
    api: createClient({ url: server.url, token }),
    blueprint,
    invoke,
    functionEnv,
    executions,
    take,
    work: async (worker) => invoke(worker, sqsEvent(await take(worker))),
    advance: (ms) => {
      offset += ms;
    },
    close: () => Promise.all([server, endpoint, assembly, index].map((part) => part.close())),
  };
}
