import { GetParametersCommand, PutParameterCommand, SSMClient } from '@aws-sdk/client-ssm';
import { type SecretName, secretNames } from '../../shared/contract/deployment.ts';
import { awsConfig, awsFailure } from './aws.ts';
import type { Stack } from './stack.ts';

export type Secrets = Partial<Record<SecretName, string>>;

export const parameterName = (stack: Stack, name: SecretName) =>
  `${stack.outputs.ParameterPrefix}/${secretNames[name]}`;

export async function readSecrets(stack: Stack): Promise<Secrets> {
  const names = Object.keys(secretNames) as SecretName[];
  const Names = names.map((name) => parameterName(stack, name));
  const { Parameters = [] } = await new SSMClient(awsConfig())
    .send(new GetParametersCommand({ Names, WithDecryption: true }))
    .catch(awsFailure('ssm:GetParameters'));
  const value = (i: number) => Parameters.find(({ Name }) => Name === Names[i])?.Value?.trim() || undefined;
  return Object.fromEntries(names.map((name, i) => [name, value(i)]));
}

/** False when there is one already and it may not be replaced. AWS decides that, so two runs at once agree. */
export function storeSecret(stack: Stack, name: SecretName, Value: string, { replace }: { replace: boolean }) {
  const Name = parameterName(stack, name);
  return new SSMClient(awsConfig())
    .send(new PutParameterCommand({ Name, Value, Type: 'SecureString', Overwrite: replace }))
    .then(
      () => true,
      (error) => error.name !== 'ParameterAlreadyExists' && awsFailure('ssm:PutParameter')(error),
    );
}
