import * as z from 'zod';
import { notUnderstood } from './intrinsics.ts';

export const LAMBDA_INVOKE = 'arn:aws:states:::lambda:invoke';

const stateSchema = z.looseObject({
  Type: z.string(),
  Resource: z.string().optional(),
  Parameters: z.looseObject({ FunctionName: z.string().optional() }).optional(),
  get Branches() {
    return z.array(definitionSchema).optional();
  },
  get ItemProcessor() {
    return definitionSchema.optional();
  },
  get Iterator() {
    return definitionSchema.optional();
  },
});
const definitionSchema = z.looseObject({ StartAt: z.string(), States: z.record(z.string(), stateSchema) });

export type Definition = z.infer<typeof definitionSchema>;
export type State = z.infer<typeof stateSchema>;

/** Refuses what the interpreter would silently get wrong. */
export function parseDefinition(text: string): Definition {
  const unsupported = /"JSONata"|"Assign":|\$\$\.State\b/.exec(text)?.[0];
  if (unsupported) throw notUnderstood(`${unsupported} in a state machine`);
  return definitionSchema.parse(JSON.parse(text));
}

/** Every Task by state name, nested ones included. */
export function tasksOf(definition: Definition): [name: string, state: State][] {
  return Object.entries(definition.States).flatMap(([name, state]): [string, State][] => {
    if (state.Type === 'Task') return [[name, state]];
    return [...(state.Branches ?? []), state.ItemProcessor, state.Iterator].flatMap((d) => (d ? tasksOf(d) : []));
  });
}
