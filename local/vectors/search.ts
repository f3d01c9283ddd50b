import { allKeys, type Database, type Namespace, type Selection } from './database.ts';
import { checkDimension, toMetadata, toValues } from './records.ts';
import type { Metadata } from './requests.ts';
import { shortlist } from './sign-bits.ts';

export interface Search {
  vector: Float32Array;
  topK: number;
  /** The records that a filter matches. */
  among?: Selection;
  includeValues?: boolean;
  includeMetadata?: boolean;
}

export interface Match {
  id: string;
  score: number;
  values: number[];
  metadata?: Metadata;
}

/** Nearest first. Scores are always exact, and so is the choice of records under a filter. */
export function search(db: Database, namespace: Namespace, query: Search): Match[] {
  const { vector, topK, among, includeValues, includeMetadata } = query;
  checkDimension(namespace, vector);
  const { sql, params } = among ?? shortlist(db, namespace, vector, topK) ?? allKeys(namespace);
  const rows = db.all<{ id: string; distance: number; metadata: string | null; vector: Uint8Array | null }>(
    `SELECT id, distance, ${includeMetadata ? 'metadata' : 'NULL'} AS metadata,
       ${includeValues ? '(SELECT vector FROM vectors WHERE key = nearest.key)' : 'NULL'} AS vector
     FROM (
       SELECT key, vec_distance_cosine(vector, ?) AS distance FROM vectors WHERE key IN (${sql})
       ORDER BY distance LIMIT ?
     ) AS nearest CROSS JOIN records USING (key)
     ORDER BY distance, id`,
    vector,
    ...params,
    topK,
  );
  return rows.map((row) => ({
    id: row.id,
    score: 1 - row.distance,
    values: row.vector ? Array.from(toValues(row.vector)) : [],
    metadata: toMetadata(row.metadata),
  }));
}
