import { GetParametersCommand, SSMClient } from '@aws-sdk/client-ssm';
import { type SecretName, secretNames } from '../contract/deployment.ts';
import { awsConfig, required } from './aws.ts';
import { MINUTE } from './durations.ts';
import { Problem } from './errors.ts';
import type { Host } from './host.ts';

const parameter = (host: Host, name: SecretName) => `${required(host, 'PARAMETER_PREFIX')}/${secretNames[name]}`;

export type Secrets<Name extends SecretName> = Partial<Record<Name, string>>;

/** Reads secrets from Parameter Store, and keeps them for a minute so that a changed key needs no deployment. */
export function secretReader<Name extends SecretName>(
  host: Host,
  names: readonly Name[],
): () => Promise<Secrets<Name>> {
  const client = new SSMClient(awsConfig(host));
  let kept: { values: Secrets<Name>; at: number } | undefined;
  return async () => {
    if (kept && Math.abs(host.now() - kept.at) < MINUTE) return kept.values;
    const Names = names.map((name) => parameter(host, name));
    const { Parameters = [] } = await client.send(new GetParametersCommand({ Names, WithDecryption: true }));
    const value = (i: number) => Parameters.find(({ Name }) => Name === Names[i])?.Value?.trim() || undefined;
    const values = Object.fromEntries(names.map((name, i) => [name, value(i)])) as Secrets<Name>;
    kept = { values, at: host.now() };
    return values;
  };
}

export const missingSecret = (host: Host, name: SecretName) =>
  new Problem(503, 'secret_missing', `${name} is not set. On AWS, store it as the parameter ${parameter(host, name)}`);
