import type { SQLInputValue } from 'node:sqlite';
import * as z from 'zod';
import { HttpError } from '../http.ts';
import { allKeys, type Namespace, type Selection } from './database.ts';
import { parse } from './requests.ts';
import { toTerm } from './terms.ts';

const scalar = z.union([z.string(), z.number(), z.boolean()], 'must be a string, number or boolean');
const list = z.array(scalar).min(1).max(10_000);
const fields = z.record(z.string(), z.unknown()).refine((clause) => Object.keys(clause).length > 0, 'is empty');
const clauses = z.array(fields).min(1);

const RANGES = new Map([
  ['$gt', '>'],
  ['$gte', '>='],
  ['$lt', '<'],
  ['$lte', '<='],
]);

/**
 * Turns a Pinecone metadata filter into set operations on the `terms` table, or throws a 400. A list has a term for each
 * element, so it equals whatever it contains. A negation is a complement, so it matches records that lack the field.
 * With `within`, only those records are considered.
 */
export function compileFilter(
  namespace: Pick<Namespace, 'key'>,
  filter: Record<string, unknown>,
  within?: Selection,
): Selection {
  const parts = Object.entries(filter).flatMap(([field, condition]) => {
    if (field === '$and' || field === '$or') {
      const nested = operand(clauses, field, condition).map((clause) => compileFilter(namespace, clause, within));
      return combine(field === '$and' ? 'INTERSECT' : 'UNION', nested);
    }
    if (field.startsWith('$')) throw new HttpError(400, `${field} is not a valid operator`);
    const operators = typeof condition === 'object' ? operand(fields, field, condition) : { $eq: condition };
    return Object.entries(operators).map(([operator, value]) => compare(namespace, field, operator, value, within));
  });
  return combine('INTERSECT', parts);
}

function compare(
  namespace: Pick<Namespace, 'key'>,
  field: string,
  operator: string,
  value: unknown,
  within?: Selection,
): Selection {
  // One term is looked up for each record. Otherwise the terms are walked, which the plus sign tells SQLite to do.
  const only = within ? ` AND ${operator === '$eq' || operator === '$ne' ? '' : '+'}key IN (${within.sql})` : '';
  const having = (test: string, ...params: SQLInputValue[]): Selection => ({
    sql: `SELECT key FROM terms WHERE namespace = ? AND field = ? AND ${test}${only}`,
    params: [namespace.key, field, ...params, ...(within?.params ?? [])],
  });
  const not = (selection: Selection) => combine('EXCEPT', [within ?? allKeys(namespace), selection]);
  const equal = () => having('term = ?', toTerm(operand(scalar, operator, value)));
  const among = () => {
    const terms = operand(list, operator, value).map(toTerm);
    // JSON integers are read as 64-bit, and a large one would differ from the double that is stored.
    const exactly = "iif(type = 'integer', CAST(value AS REAL), value)";
    return having(`term IN (SELECT ${exactly} FROM json_each(?))`, JSON.stringify(terms));
  };

  if (operator === '$eq') return equal();
  if (operator === '$ne') return not(equal());
  if (operator === '$in') return among();
  if (operator === '$nin') return not(among());
  if (operator === '$exists') return operand(z.boolean(), operator, value) ? having('true') : not(having('true'));
  const range = RANGES.get(operator);
  if (!range) throw new HttpError(400, `${operator} is not a valid operator`);
  return having(`term ${range} ? AND term < ''`, operand(z.number(), operator, value));
}

function operand<Value>(schema: z.ZodType<Value>, name: string, value: unknown): Value {
  // Wrapped so that a refusal names the operator.
  return parse(z.object({ [name]: schema }), { [name]: value })[name] as Value;
}

function combine(operation: 'INTERSECT' | 'UNION' | 'EXCEPT', parts: Selection[]): Selection {
  const [first] = parts;
  if (first && parts.length === 1) return first;
  // In halves, because SQLite allows one compound SELECT only 500 parts.
  const halves = [parts.slice(0, parts.length >> 1), parts.slice(parts.length >> 1)].map((half) =>
    combine(operation, half),
  );
  return {
    sql: halves.map(({ sql }) => `SELECT key FROM (${sql})`).join(` ${operation} `),
    params: halves.flatMap(({ params }) => params),
  };
}
