import { HttpError } from '../http.ts';
import { allKeys, type Database, listedKeys, type Namespace, type Selection } from './database.ts';
import type { Metadata, VectorRecord } from './requests.ts';
import { addSigns, dropSigns, quantiseIfLarge, removeSigns } from './sign-bits.ts';
import { addTerms, removeTerms } from './terms.ts';

export function findNamespace(db: Database, name: string): Namespace | undefined {
  return db.all<Namespace>('SELECT * FROM namespaces WHERE name = ?', name)[0];
}

export function listNamespaces(db: Database): Namespace[] {
  return db.all<Namespace>('SELECT * FROM namespaces ORDER BY key');
}

export function checkDimension({ dimension }: Namespace, { length }: Float32Array): void {
  if (length === dimension) return;
  throw new HttpError(400, `Vector dimension ${length} does not match the dimension of the index ${dimension}`);
}

export function keysOfIds(namespace: Namespace, ids: readonly string[]): Selection {
  return {
    sql: 'SELECT key FROM records WHERE namespace = ? AND id IN (SELECT value FROM json_each(?))',
    params: [namespace.key, JSON.stringify(ids)],
  };
}

/** Writes all or none. Of two records with one id, the later wins. */
export function upsertRecords(db: Database, name: string, records: readonly VectorRecord[]): void {
  const latest = new Map(records.map((record) => [record.id, record]));
  db.transaction(() => {
    const namespace = findNamespace(db, name) ?? createNamespace(db, name, records[0]?.values.length ?? 0);
    for (const { values } of records) checkDimension(namespace, values);
    const replaced = remove(db, namespace, keysOfIds(namespace, [...latest.keys()]));
    const keys = [...latest.values()].map((record) => insert(db, namespace, record));
    addSigns(db, namespace, listedKeys(keys));
    quantiseIfLarge(db, recount(db, namespace, keys.length - replaced));
  });
}

export function deleteRecords(db: Database, namespace: Namespace, keys: Selection): void {
  db.transaction(() => recount(db, namespace, -remove(db, namespace, keys)));
}

export function deleteNamespace(db: Database, namespace: Namespace): void {
  const { sql, params } = allKeys(namespace);
  db.transaction(() => {
    dropSigns(db, namespace);
    db.run(`DELETE FROM vectors WHERE key IN (${sql})`, ...params);
    db.run('DELETE FROM terms WHERE namespace = ?', namespace.key);
    db.run('DELETE FROM records WHERE namespace = ?', namespace.key);
    db.run('DELETE FROM namespaces WHERE key = ?', namespace.key);
  });
}

export function readRecords(db: Database, namespace: Namespace, ids: readonly string[]): VectorRecord[] {
  const { sql, params } = keysOfIds(namespace, ids);
  return db
    .all<{ id: string; vector: Uint8Array; metadata: string | null }>(
      `SELECT id, vector, metadata FROM records JOIN vectors USING (key) WHERE key IN (${sql})`,
      ...params,
    )
    .map(({ id, vector, metadata }) => ({ id, values: toValues(vector), metadata: toMetadata(metadata) }));
}

export function listIds(
  db: Database,
  namespace: Namespace,
  { prefix, after, limit }: { prefix: string; after: string; limit: number },
): string[] {
  // Ids are ASCII without NUL, so \x01 makes the next possible one and \x80 sorts after them all.
  const from = after && after >= prefix ? `${after}\x01` : prefix;
  const sql = 'SELECT id FROM records WHERE namespace = ? AND id >= ? AND id < ? ORDER BY id LIMIT ?';
  return db.all<{ id: string }>(sql, namespace.key, from, `${prefix}\x80`, limit).map(({ id }) => id);
}

export function toValues(blob: Uint8Array): Float32Array<ArrayBuffer> {
  return new Float32Array(blob.slice().buffer);
}

export function toMetadata(json: string | null): Metadata | undefined {
  return json === null ? undefined : JSON.parse(json);
}

function createNamespace(db: Database, name: string, dimension: number): Namespace {
  const key = db.run('INSERT INTO namespaces (name, dimension) VALUES (?, ?)', name, dimension);
  return { key, name, dimension, count: 0, quantised: 0 };
}

function recount(db: Database, namespace: Namespace, change: number): Namespace {
  db.run('UPDATE namespaces SET count = count + ? WHERE key = ?', change, namespace.key);
  return { ...namespace, count: namespace.count + change };
}

function insert(db: Database, namespace: Namespace, { id, values, metadata }: VectorRecord): number {
  const json = metadata ? JSON.stringify(metadata) : null;
  const key = db.run('INSERT INTO records (namespace, id, metadata) VALUES (?, ?, ?)', namespace.key, id, json);
  db.run('INSERT INTO vectors VALUES (?, ?)', key, values);
  addTerms(db, namespace, key, metadata ?? {});
  return key;
}

function remove(db: Database, namespace: Namespace, { sql, params }: Selection): number {
  const rows = db.all<{ key: number; metadata: string | null }>(
    `DELETE FROM records WHERE key IN (${sql}) RETURNING key, metadata`,
    ...params,
  );
  for (const { key, metadata } of rows) {
    db.run('DELETE FROM vectors WHERE key = ?', key);
    removeTerms(db, namespace, key, toMetadata(metadata) ?? {});
    removeSigns(db, namespace, key);
  }
  return rows.length;
}
