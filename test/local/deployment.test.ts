import type { SQSEvent } from 'aws-lambda';
import { expect, test } from 'vitest';
import { machineArn, running } from './fixtures/harness.ts';

const patiently = { timeout: 30_000 };

test('only the failed message of a batch is delivered again, and then goes to the dead letters', async () => {
  const { sqs, jobs, dead, eventsOf } = await running();
  const bodies = ['a', 'b', 'c', 'd', 'poison'];
  await sqs.sendMessageBatch({ ...jobs, Entries: bodies.map((Id) => ({ Id, MessageBody: Id })) });
  expect((await sqs.receiveMessage({ ...dead, WaitTimeSeconds: 20 })).Messages).toMatchObject([{ Body: 'poison' }]);

  const batches = (eventsOf('worker') as SQSEvent[]).map(({ Records }) => Records);
  expect(batches.every(({ length }) => length <= 3)).toBe(true);
  expect(batches.flatMap((batch) => batch.map(({ body }) => body)).sort()).toEqual([...bodies, 'poison']);
  expect(batches.at(-1)).toMatchObject([{ eventSource: 'aws:sqs', attributes: { ApproximateReceiveCount: '2' } }]);
});

test('a schedule fires once at the start', async () => {
  const { eventsOf } = await running();
  await expect.poll(() => eventsOf('reader'), patiently).toMatchObject([{ 'detail-type': 'Scheduled Event' }]);
});

test('a started execution runs by itself, and its failure is logged', async () => {
  const { sfn, lines } = await running();
  await sfn.startExecution({ stateMachineArn: machineArn, name: 'doomed', input: '{"errors":["Surprise"]}' });
  await expect.poll(() => lines.find(({ level }) => level === 'error'), patiently).toMatchObject({ name: 'doomed' });
});

test('closing ends an invocation that hangs, and refuses new ones', async () => {
  const { invoke, close, db } = await running();
  const hanging = expect(invoke('admin', { hang: true })).rejects.toThrow('stopped');
  await close();
  await hanging;
  await expect(invoke('admin', {})).rejects.toThrow('stopped');
  await expect(db.scan({ TableName: 'Items' })).rejects.toMatchObject({ code: 'ECONNREFUSED' });
});
