import { lacking } from '../../local/aws/policy.ts';

/** Checks and records calls that are answered elsewhere than in the stand-ins, once for each shape of call. */
export function grantChecker({ blueprint, standIns }) {
  const granted = new Set();
  return (functionName, target, input) => {
    const { IndexName, QueueUrl, Names, TransactItems = [] } = input;
    const shape = [functionName, target, IndexName, QueueUrl, Names, TransactItems.map(Object.keys)].join();
    if (granted.has(shape)) return;
    const [service, operation] = target.split('.');
    const role = blueprint.functions.find(({ name }) => name === functionName);
    const [missing] = lacking(role, standIns.services.get(service).permissionsFor(operation, input));
    if (missing) throw new Error(`${functionName} has no grant for ${missing.action} on ${missing.resource}`);
    granted.add(shape);
  };
}
