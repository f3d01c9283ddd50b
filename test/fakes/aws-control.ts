import { hash } from 'node:crypto';
import { devNull } from 'node:os';
import { HttpError, listenOnLoopback, readBody, requestUrl, sendJson } from '../../local/http.ts';

const QUEUES = ['Notes', 'Index', 'Drafts', 'Network', 'DeadLetter'];

const xml = (value) =>
  Array.isArray(value)
    ? value.map((member) => `<member>${xml(member)}</member>`).join('')
    : typeof value === 'object'
      ? Object.entries(value)
          .map(([name, inner]) => `<${name}>${xml(inner)}</${name}>`)
          .join('')
      : String(value);

const md5 = (text) => hash('md5', text);

const refuse = (type, message = type) => {
  throw Object.assign(new HttpError(400, message), { type });
};

/**
 * The parts of CloudFormation, Lambda, Parameter Store, SQS and Step Functions that an operator's commands call, for
 * one deployed stack. Tests change its fields. `before[OPERATION]` runs ahead of that operation, and may `refuse`.
 */
export async function startAwsControl({ stage = 'dev', outputs = {}, variables = {} } = {}) {
  const name = `Quillgate-${stage}`;
  const queueAt = (url) => aws.queues[url.split('/').at(-1)];
  const stack = () => ({
    StackName: name,
    StackStatus: aws.status,
    Outputs: Object.entries(aws.outputs).map(([OutputKey, OutputValue]) => ({ OutputKey, OutputValue })),
  });

  const operations = {
    DescribeStacks: ({ StackName = name }) =>
      StackName === name
        ? { Stacks: [stack()] }
        : refuse('ValidationError', `Stack with id ${StackName} does not exist`),
    DescribeStackResource: ({ LogicalResourceId }) => ({
      StackResourceDetail: { PhysicalResourceId: `${name}-${LogicalResourceId}` },
    }),
    configuration: () => ({ Environment: { Variables: aws.variables } }),
    'account-settings': () => ({ AccountLimit: { UnreservedConcurrentExecutions: aws.concurrency } }),
    'event-source-mappings': ({ FunctionName }) => ({
      EventSourceMappings: [{ State: FunctionName === `${name}-${aws.disabledWorker}` ? 'Disabled' : 'Enabled' }],
    }),
    ListExecutions: ({ statusFilter }) => ({
      executions: aws.executions.filter(({ status }) => status === statusFilter),
    }),
    GetParameters: ({ Names, WithDecryption }) => ({
      Parameters: Names.filter((Name) => Name in aws.parameters).map((Name) => ({
        Name,
        Value: WithDecryption ? aws.parameters[Name] : 'encrypted',
      })),
    }),
    PutParameter({ Name, Value, Type, Overwrite }) {
      if (Type !== 'SecureString') refuse('ValidationException', 'A secret was stored in the clear');
      if (Name in aws.parameters && !Overwrite) refuse('ParameterAlreadyExists');
      aws.parameters[Name] = Value;
      return { Version: 1 };
    },
    GetQueueAttributes: ({ QueueUrl }) => ({
      Attributes: { ApproximateNumberOfMessages: `${queueAt(QueueUrl).length}` },
    }),
    SendMessage({ QueueUrl, MessageBody }) {
      const MessageId = crypto.randomUUID();
      queueAt(QueueUrl).push({ MessageId, Body: MessageBody, hidden: false });
      return { MessageId, MD5OfMessageBody: md5(MessageBody) };
    },
    ReceiveMessage: ({ QueueUrl, MaxNumberOfMessages }) => ({
      Messages: queueAt(QueueUrl)
        .filter(({ hidden }) => !hidden)
        .slice(0, MaxNumberOfMessages)
        .map((message) => Object.assign(message, { hidden: true, ReceiptHandle: crypto.randomUUID() }))
        .map((message) => ({
          ...message,
          MD5OfBody: md5(message.Body),
          Attributes: { SentTimestamp: '1800000000000' },
        })),
    }),
    DeleteMessage({ QueueUrl, ReceiptHandle }) {
      const queue = queueAt(QueueUrl);
      queue.splice(0, queue.length, ...queue.filter((message) => message.ReceiptHandle !== ReceiptHandle));
      return {};
    },
    ChangeMessageVisibility({ QueueUrl, ReceiptHandle, VisibilityTimeout }) {
      queueAt(QueueUrl).find((message) => message.ReceiptHandle === ReceiptHandle).hidden = VisibilityTimeout > 0;
      return {};
    },
  };

  const server = await listenOnLoopback(async (request, response) => {
    const body = String(await readBody(request, 1e6));
    const { pathname, searchParams } = requestUrl(request);
    const target = request.headers['x-amz-target'];
    const input = target ? JSON.parse(body) : Object.fromEntries(body ? new URLSearchParams(body) : searchParams);
    const operation = target?.split('.').at(-1) ?? input.Action ?? pathname.split('/').filter(Boolean).at(-1);
    const sendXml = (status, value) => response.writeHead(status, { 'content-type': 'text/xml' }).end(xml(value));
    try {
      await aws.before[operation]?.(input);
      const result = operations[operation](input);
      if (input.Action) sendXml(200, { [`${operation}Response`]: { [`${operation}Result`]: result } });
      else sendJson(response, 200, result);
    } catch (error) {
      if (!error.type) throw error;
      response.setHeader('x-amzn-errortype', error.type);
      if (input.Action) sendXml(400, { ErrorResponse: { Error: { Code: error.type, Message: error.message } } });
      else sendJson(response, 400, { __type: error.type, message: error.message });
    }
  });

  const aws = {
    env: {
      AWS_ENDPOINT_URL: server.url,
      AWS_REGION: 'eu-west-1',
      AWS_ACCESS_KEY_ID: 'dummy',
      AWS_SECRET_ACCESS_KEY: 'dummy',
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_CONFIG_FILE: devNull,
      AWS_SHARED_CREDENTIALS_FILE: devNull,
    },
    status: 'CREATE_COMPLETE',
    outputs: {
      ApiUrl: 'https://api.invalid/',
      ParameterPrefix: `/quillgate/${stage}`,
      StateMachineArn: 'arn:aws:states:eu-west-1:000000000000:stateMachine:Publishing',
      ...Object.fromEntries(QUEUES.map((queue) => [`${queue}QueueUrl`, `${server.url}/000000000000/${queue}`])),
      ...outputs,
    },
    variables,
    parameters: {},
    queues: Object.fromEntries(QUEUES.map((queue) => [queue, []])),
    executions: [],
    concurrency: 1_000,
    disabledWorker: undefined,
    before: {},
    refuse,
    addDeadLetter: (body) => operations.SendMessage({ QueueUrl: 'DeadLetter', MessageBody: body }),
    close: server.close,
  };
  return aws;
}
