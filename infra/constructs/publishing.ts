import { Duration } from 'aws-cdk-lib';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import {
  Choice,
  Condition,
  DefinitionBody,
  JsonPath,
  Pass,
  Result,
  StateMachine,
  StateMachineType,
  Succeed,
} from 'aws-cdk-lib/aws-stepfunctions';
import { LambdaInvoke } from 'aws-cdk-lib/aws-stepfunctions-tasks';
import { Construct } from 'constructs';

type Steps = { verify: IFunction; send: IFunction; record: IFunction };

const backoff = { interval: Duration.seconds(1), backoffRate: 2, maxAttempts: 3 };

/** Verify, claim and send, record. Wherever an execution dies, the sweep carries on from the table. */
export class Publishing extends Construct {
  readonly stateMachine: StateMachine;

  constructor(scope: Construct, id: string, steps: Steps) {
    super(scope, id);
    const step = (name: string, lambdaFunction: IFunction, resultPath: string) =>
      // CDK would otherwise retry every service error six times, whether or not the function had run.
      new LambdaInvoke(this, name, {
        lambdaFunction,
        resultPath,
        payloadResponseOnly: true,
        retryOnServiceExceptions: false,
      });
    const outcome = (name: string, value: Record<string, string>) =>
      new Pass(this, name, { result: Result.fromObject(value), resultPath: '$.outcome' });

    const record = step('Record', steps.record, JsonPath.DISCARD).addRetry(backoff);
    const unknown = outcome('Outcome unknown', { result: 'unknown', reason: 'The sender stopped before it answered' });
    const unverified = outcome('Gates could not run', { result: 'unverified' });

    const send = step('Claim and send', steps.send, '$.outcome')
      // Only a throttled invocation is known not to have run.
      .addRetry({ ...backoff, errors: ['Lambda.TooManyRequestsException'] })
      .addCatch(unknown.next(record), { resultPath: JsonPath.DISCARD });
    const verify = step('Verify', steps.verify, '$.verdict')
      .addRetry(backoff)
      .addCatch(unverified.next(record), { resultPath: JsonPath.DISCARD });

    const cleared = new Choice(this, 'Cleared?')
      .when(Condition.booleanEquals('$.verdict.cleared', true), send.next(record))
      .otherwise(new Succeed(this, 'Held back'));

    // The CDK's own grant would add every version and alias of each function.
    const role = new Role(this, 'Role', { assumedBy: new ServicePrincipal('states.amazonaws.com') });
    const resources = Object.values(steps).map(({ functionArn }) => functionArn);
    role.addToPolicy(new PolicyStatement({ actions: ['lambda:InvokeFunction'], resources }));

    this.stateMachine = new StateMachine(this, 'StateMachine', {
      role: role.withoutPolicyUpdates(),
      stateMachineType: StateMachineType.STANDARD,
      definitionBody: DefinitionBody.fromChainable(verify.next(cleared)),
      timeout: Duration.minutes(5),
    });
  }
}
