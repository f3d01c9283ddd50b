import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Machine } from '../template/blueprint.ts';
import { arnOf } from './account.ts';
import { AwsError, notEmulated, type Service } from './service.ts';

export type Execution = { machine: Machine; name: string; arn: string; input: unknown };

const MAX_INPUT_BYTES = 256 * 1024;
const VALID_NAME = /^[^\s\p{Cc}<>{}[\]?*"#%\\^|~`$&,;:/]{1,80}$/u;
const request = z.object({ stateMachineArn: z.string(), name: z.string().optional(), input: z.string().default('{}') });

function parseInput(input: string): unknown {
  if (Buffer.byteLength(input) > MAX_INPUT_BYTES) throw new AwsError('ValidationException', 'The input is too large.');
  try {
    return JSON.parse(input);
  } catch {
    throw new AwsError('InvalidExecutionInput', 'The input is not valid JSON.');
  }
}

/** StartExecution. An execution counts as running until the promise from `run` settles. */
export function openStepFunctions(options: {
  machines: Machine[];
  run: (execution: Execution) => Promise<unknown>;
  now: () => number;
}): Service {
  const started = new Map<string, { input: string; startDate: number; running: boolean }>();
  return {
    permissionsFor(operation, input) {
      if (operation !== 'StartExecution') throw notEmulated(operation);
      return [{ action: 'states:StartExecution', resource: request.parse(input).stateMachineArn }];
    },
    async call(_operation, body) {
      const { stateMachineArn, name = randomUUID(), input } = request.parse(body);
      const machine = options.machines.find(({ arn }) => arn === stateMachineArn);
      if (!machine)
        throw new AwsError('StateMachineDoesNotExist', `State Machine Does Not Exist: '${stateMachineArn}'`);
      if (!VALID_NAME.test(name)) throw new AwsError('InvalidName', `Invalid Name: '${name}'`);
      const execution = {
        machine,
        name,
        arn: arnOf('states', `execution:${machine.name}:${name}`),
        input: parseInput(input),
      };

      const earlier = started.get(execution.arn);
      // Only an exact repeat of a running execution is harmless.
      if (earlier && !(earlier.running && earlier.input === input)) {
        throw new AwsError('ExecutionAlreadyExists', `Execution Already Exists: '${execution.arn}'`);
      }
      const record = earlier ?? { input, startDate: options.now() / 1000, running: true };
      if (!earlier) {
        started.set(execution.arn, record);
        const finish = () => Object.assign(record, { running: false, input: '' });
        options.run(execution).then(finish, finish);
      }
      return { executionArn: execution.arn, startDate: record.startDate };
    },
  };
}
