import { ExecutionAlreadyExists, SFNClient, StartExecutionCommand } from '@aws-sdk/client-sfn';
import type { Attempt } from '../contract/messages.ts';
import { awsConfig, required } from './aws.ts';
import { currentCorrelation } from './correlation.ts';
import type { Host } from './host.ts';

export function connectExecutions(host: Host) {
  const client = new SFNClient(awsConfig(host));
  return {
    /** The attempt names the execution, so starting it twice starts it once. */
    async startExecution(attempt: Attempt): Promise<void> {
      const command = new StartExecutionCommand({
        stateMachineArn: required(host, 'STATE_MACHINE_ARN'),
        name: `${attempt.draftId}-${attempt.attemptId}`,
        input: JSON.stringify({ ...attempt, correlationId: currentCorrelation() }),
      });
      await client.send(command).catch((error) => {
        if (!(error instanceof ExecutionAlreadyExists)) throw error;
      });
    },
  };
}
export type Executions = ReturnType<typeof connectExecutions>;
