import * as z from 'zod';
import { arnOf } from './account.ts';
import { notEmulated, type Service } from './service.ts';

const request = z.object({ Names: z.array(z.string()).min(1).max(10) });
const parameterArn = (name: string) => arnOf('ssm', `parameter/${name.replace(/^\//, '')}`);

/** Parameter Store, read-only. `parameters` maps full names to values. */
export function openSsm(parameters: ReadonlyMap<string, string>): Service {
  return {
    permissionsFor(operation, input) {
      if (operation !== 'GetParameters') throw notEmulated(operation);
      return request.parse(input).Names.map((name) => ({ action: 'ssm:GetParameters', resource: parameterArn(name) }));
    },
    async call(_operation, input, hostname) {
      const { Names } = request.parse(input);
      return {
        Parameters: Names.filter((name) => parameters.has(name)).map((name) => ({
          Name: name,
          ARN: parameterArn(name),
          Type: 'SecureString',
          Version: 1,
          Value: reachedAs(hostname, parameters.get(name) ?? ''),
        })),
        InvalidParameters: Names.filter((name) => !parameters.has(name)),
      };
    },
  };
}

/** Rewrites a loopback address for a container, which knows this computer by another name. */
export function reachedAs(hostname: string, value: string): string {
  if (hostname === '127.0.0.1') return value;
  return value.replace(/^(https?:\/\/)(127\.0\.0\.1|localhost)(?=[:/]|$)/, (_all, scheme) => scheme + hostname);
}
