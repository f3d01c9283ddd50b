import { expect, test } from 'vitest';
import { clientsOf } from '../fixtures/clients.ts';
import { atRest, machineArn } from '../fixtures/harness.ts';

type Clients = ReturnType<typeof clientsOf>;

const TableName = 'Items';
const Key = { pk: 'a' };
const Put = { TableName, Item: { pk: 'b' } };
const ConditionCheck = { TableName, Key, ConditionExpression: 'attribute_not_exists(pk)' };
const indexQuery = {
  TableName,
  IndexName: 'byColour',
  KeyConditionExpression: 'colour = :c',
  ExpressionAttributeValues: { ':c': 'red' },
};

test('a role can do what it is granted', async () => {
  const { db, sqs, ssm, jobs } = (await atRest({ env: { QUILLGATE_TOKEN: 'secret' } })).as('reader');
  await db.transactWrite({ TransactItems: [{ Put }] });
  await sqs.sendMessageBatch({ ...jobs, Entries: [{ Id: '1', MessageBody: 'hello' }] });
  expect(await ssm.getParameters({ Names: ['/test/owner-token', '/test/owner-other'] })).toMatchObject({
    Parameters: [{ Name: '/test/owner-token', Value: 'secret' }],
    InvalidParameters: ['/test/owner-other'],
  });
});

test.each<[string, (clients: Clients) => Promise<unknown>]>([
  ['dynamodb:DeleteItem', ({ db }) => db.delete({ TableName, Key })],
  ['dynamodb:BatchGetItem', ({ db }) => db.batchGet({ RequestItems: { Items: { Keys: [Key] } } })],
  ['table/Items/index/byColour', ({ db }) => db.query(indexQuery)],
  ['dynamodb:ConditionCheckItem', ({ db }) => db.transactWrite({ TransactItems: [{ Put }, { ConditionCheck }] })],
  ['sqs:ReceiveMessage', ({ sqs, jobs }) => sqs.receiveMessage(jobs)],
  ['000000000000:Dead', ({ sqs, dead }) => sqs.sendMessage({ ...dead, MessageBody: 'hello' })],
  ['states:StartExecution', ({ sfn }) => sfn.startExecution({ stateMachineArn: machineArn })],
  ['openai-api-key', ({ ssm }) => ssm.getParameters({ Names: ['/test/owner-token', '/test/openai-api-key'] })],
])('a role without %s is denied, and told so', async (missing, call) => {
  const { as, db } = await atRest();
  await expect(call(as('reader'))).rejects.toMatchObject({
    name: expect.stringMatching(/^AccessDenied/),
    message: expect.stringContaining(missing),
  });
  expect((await db.scan({ TableName })).Count).toBe(0);
});

test('the key of another run is refused', async () => {
  const [one, other] = [await atRest(), await atRest()];
  const { db } = clientsOf({ ...one.hostOf('admin'), env: other.functionEnv('admin') });
  await expect(db.get({ TableName, Key })).rejects.toMatchObject({ name: 'UnrecognizedClientException' });
});

test("a function's environment has the user's settings, and neither their secrets nor their AWS account", async () => {
  const env = { CHAT_MODEL: 'm', CHAT_BASE_URL: '', OPENAI_API_KEY: 'key', AWS_ACCESS_KEY_ID: 'real', HOME: '/home' };
  const given = (await atRest({ env })).functionEnv('reader');
  expect(Object.keys(given).filter((name) => name in env)).toEqual(['CHAT_MODEL', 'AWS_ACCESS_KEY_ID']);
  expect(given.AWS_ACCESS_KEY_ID).toMatch(/^LOCAL/);
});

test('a loopback address in a parameter follows the name that the caller used', async () => {
  const { hostOf } = await atRest({ env: { PINECONE_HOST: 'http://127.0.0.1:5080' } });
  const host = hostOf('admin');
  const { ssm } = clientsOf({ ...host, env: { ...host.env, AWS_ENDPOINT_URL: 'http://localhost:1' } });
  const { Parameters } = await ssm.getParameters({ Names: ['/test/pinecone-host'] });
  expect(Parameters).toMatchObject([{ Value: 'http://localhost:5080' }]);
});
