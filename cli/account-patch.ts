import * as z from 'zod';
import { AccountInput } from '../shared/contract/account.ts';
import { fromText } from '../shared/contract/settings.ts';
import { Failure } from './failure.ts';

type Patch = Record<string, unknown>;

const unwrapped = (schema: z.core.$ZodType): z.core.$ZodType =>
  schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault
    ? unwrapped(schema.unwrap())
    : schema;

function schemaAt(path: string[]): z.core.$ZodType {
  return path.reduce<z.core.$ZodType>((parent, name) => {
    const shape = parent instanceof z.ZodObject ? parent.shape : {};
    if (Object.hasOwn(shape, name)) return unwrapped(shape[name]);
    const known = Object.keys(shape).join(', ') || 'none';
    throw new Failure('usage', `An account has no field "${path.join('.')}". The choices for "${name}": ${known}.`);
  }, AccountInput);
}

/** `voice=Dry` and `settings.dryRun=true` as a merge patch. A list is named once for each entry; no value resets. */
export function accountPatch(assignments: string[]): Patch {
  const patch: Patch = {};
  for (const assignment of assignments) {
    const [, field, text] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
    if (!field) throw new Failure('usage', `"${assignment}" is not of the form FIELD=VALUE.`);
    const path = field.split('.');
    const schema = schemaAt(path);
    const name = path.pop() ?? '';
    let parent = patch;
    for (const step of path) {
      parent[step] ??= {};
      parent = parent[step] as Patch;
    }
    if (!text) parent[name] = null;
    else if (field === 'schedule.slots') throw new Failure('usage', 'Set slots with "quillgate schedule --slot".');
    else if (schema instanceof z.ZodArray) parent[name] = [parent[name] ?? [], text].flat();
    else if (schema instanceof z.ZodObject)
      throw new Failure('usage', `Set its parts one by one, as ${field}.NAME=VALUE.`);
    else parent[name] = schema instanceof z.ZodType ? fromText(schema, text) : text;
  }
  return patch;
}
