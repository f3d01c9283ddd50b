import * as z from 'zod';

const count = z.int().min(0).max(10_000).optional();
const literal = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const scalar = z.enum(['string', 'number', 'integer', 'boolean', 'null']);

/**
 * The part of JSON Schema that node-llama-cpp turns into a grammar. It reads what it does not know as `null`, so
 * other shapes are refused here. Patterns, formats and numeric bounds are dropped, and left to the caller's parser.
 */
export const grammarSchema: z.ZodType<object> = z.lazy(() =>
  z.union([
    z.object({ const: literal }),
    z.object({ enum: z.array(literal).min(1) }),
    z.object({ oneOf: z.array(grammarSchema).min(1) }),
    // zod writes unions and nullable values as anyOf.
    z.object({ anyOf: z.array(grammarSchema).min(1) }).transform(({ anyOf }) => ({ oneOf: anyOf })),
    objectSchema,
    z.object({ type: z.literal('array'), items: grammarSchema, minItems: count, maxItems: count }),
    z.object({ type: z.literal('string'), minLength: count, maxLength: count }),
    z.object({ type: z.union([scalar.exclude(['string']), z.array(scalar).min(1)]) }),
  ]),
);

export const objectSchema = z.object({ type: z.literal('object'), properties: z.record(z.string(), grammarSchema) });
