import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { openDataFolder } from '../../../local/data-folder.ts';
import { atRest, temporaryFolder } from '../fixtures/harness.ts';

test('kill -9 leaves whole transactions, a free folder and the message that was in flight', async () => {
  const folder = temporaryFolder();
  const script = join(import.meta.dirname, '../fixtures/endless-writer.ts');
  const child = spawn(process.execPath, [script, folder], { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  let acknowledged = 0;
  for await (const _line of createInterface(child.stdout)) {
    acknowledged += 1;
    if (acknowledged === 1) expect(() => openDataFolder(folder)).toThrow('already running');
    if (acknowledged === 40) child.kill('SIGKILL');
  }
  await exited;

  openDataFolder(folder).release();
  const { db, sqs, jobs } = await atRest({ folder });
  const { Items = [] } = await db.scan({ TableName: 'Items' });
  const count = Items[0]?.n;
  expect(count).toBeGreaterThanOrEqual(acknowledged);
  expect(Items.map(({ n }) => n)).toEqual([count, count, count]);
  const indexed = await db.scan({ TableName: 'Items', IndexName: 'byColour' });
  expect(indexed.Items?.map(({ n }) => n)).toEqual([count, count, count]);
  expect((await sqs.receiveMessage(jobs)).Messages).toMatchObject([{ Body: 'in flight' }]);
});

test('a message that is handed back is kept, and one that is deleted stays gone', async () => {
  const folder = temporaryFolder();
  const first = await atRest({ folder });
  await first.sqs.sendMessageBatch({ ...first.jobs, Entries: ['keep', 'drop'].map((Id) => ({ Id, MessageBody: Id })) });
  const { Messages = [] } = await first.sqs.receiveMessage({ ...first.jobs, MaxNumberOfMessages: 2 });
  for (const { Body, ReceiptHandle } of Messages) {
    if (Body === 'drop') await first.sqs.deleteMessage({ ...first.jobs, ReceiptHandle });
    else await first.sqs.changeMessageVisibility({ ...first.jobs, ReceiptHandle, VisibilityTimeout: 0 });
  }
  await first.close();

  const { sqs, jobs } = await atRest({ folder });
  expect((await sqs.receiveMessage({ ...jobs, MaxNumberOfMessages: 10 })).Messages).toMatchObject([{ Body: 'keep' }]);
});
