import { expect, test } from 'vitest';
import type { Execution } from '../../../local/aws/step-functions.ts';
import { runExecution } from '../../../local/lambda/execution.ts';
import { atRest, machineArn } from '../fixtures/harness.ts';

async function execute(input: object) {
  const started = Promise.withResolvers<Execution>();
  const { sfn, invoke, eventsOf } = await atRest({ onExecution: async (execution) => started.resolve(execution) });
  await sfn.startExecution({ stateMachineArn: machineArn, input: JSON.stringify(input) });
  expect(eventsOf('step')).toEqual([]);
  const output = await runExecution(await started.promise, invoke);
  return { output, attempts: eventsOf('step').length };
}

test('a name can be repeated only while it runs, and with the same input', async () => {
  const end = Promise.withResolvers<void>();
  let runs = 0;
  const onExecution = () => {
    runs += 1;
    return end.promise;
  };
  const { sfn } = await atRest({ onExecution });
  const start = (input: string, name = 'once') => sfn.startExecution({ stateMachineArn: machineArn, name, input });
  expect((await start('1')).executionArn).toBe((await start('1')).executionArn);
  await expect(start('2')).rejects.toMatchObject({ name: 'ExecutionAlreadyExists' });
  end.resolve();
  await expect(start('1')).rejects.toMatchObject({ name: 'ExecutionAlreadyExists' });
  await expect(start('1', 'at://post')).rejects.toMatchObject({ name: 'InvalidName' });
  expect(runs).toBe(1);
});

test('a Retry matches an error by name', async () => {
  const input = { errors: ['Flaky', 'Flaky'] };
  expect(await execute(input)).toEqual({ output: input, attempts: 3 });
});

test("a Catch matches an error by name and gets Lambda's cause", async () => {
  const Cause = JSON.stringify({ errorType: 'Refused', errorMessage: 'as asked' });
  expect(await execute({ errors: ['Refused'] })).toEqual({ output: { Error: 'Refused', Cause }, attempts: 1 });
});

test('a function that outlives its timeout fails as on Lambda', async () => {
  expect((await execute({ hang: true })).output).toMatchObject({ Error: 'Sandbox.Timedout' });
});

test('an error that nothing catches fails the execution', async () => {
  await expect(execute({ errors: ['Surprise'] })).rejects.toThrow('Surprise');
});
