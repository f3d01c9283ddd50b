import type { Statement } from '../template/resource-schemas.ts';
import type { Permission } from './service.ts';

function matches(pattern: string, text: string): boolean {
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replaceAll('?', '.')
    .replaceAll('*', '.*');
  return new RegExp(`^${source}$`).test(text);
}

/** IAM's rule: some statement allows it and none denies it. Actions ignore case; resources do not. */
export function allows(statements: Statement[], { action, resource }: Permission): boolean {
  const applying = statements.filter(
    ({ Action, Resource }) =>
      Action.some((pattern) => matches(pattern.toLowerCase(), action.toLowerCase())) &&
      Resource.some((pattern) => matches(pattern, resource)),
  );
  return applying.length > 0 && applying.every(({ Effect }) => Effect === 'Allow');
}
