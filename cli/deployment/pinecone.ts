import { type IndexModel, Pinecone } from '@pinecone-database/pinecone';
import { Failure } from '../failure.ts';
import { tell } from '../output.ts';
import { excerpt } from '../views/layout.ts';
import { waitFor } from '../waiting.ts';
import { isLoopback } from './addresses.ts';

/** What the index must hold, and the embedding model that makes it so. */
export type Vectors = { model: string; dimension: number };
type Shape = { dimension?: number; metric?: string };

// The SDK has no timeout of its own.
const fetchApi: typeof fetch = (url, init) => fetch(url, { ...init, signal: AbortSignal.timeout(30_000) });

/** The key goes there, so it must be encrypted on the way. */
function checkedHost(variable: string, host: string): string {
  const url = URL.parse(host.includes('://') ? host : `https://${host}`);
  if (url && !url.username && (url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.href))))
    return host;
  throw new Failure('usage', `${variable} must be a host name or an https address, as Pinecone's console shows it.`);
}

function client(apiKey: string): Pinecone {
  const other = process.env.PINECONE_CONTROLLER_HOST;
  const controllerHostUrl = other ? checkedHost('PINECONE_CONTROLLER_HOST', other) : undefined;
  return new Pinecone({ apiKey, fetchApi, maxRetries: 1, controllerHostUrl });
}

const pineconeFailure =
  (doing: string) =>
  (cause: Error): never => {
    if (cause.name === 'PineconeAuthorizationError')
      throw new Failure('unauthorised', `Pinecone refuses PINECONE_API_KEY for ${doing}.`, { cause });
    const said = cause.name === 'PineconeConnectionError' ? 'It cannot be reached.' : excerpt(cause.message, 400);
    throw new Failure('unavailable', `Pinecone failed at ${doing}. ${said}`, { cause });
  };

function checkShape(index: string, { dimension, metric }: Shape, wanted: Vectors): void {
  const wrong = (what: string) => new Failure('refused', `The index ${index} ${what}`);
  if (dimension !== undefined && dimension !== wanted.dimension)
    throw wrong(`has ${dimension} dimensions, but "${wanted.model}" gives ${wanted.dimension}.`);
  if (metric !== undefined && metric !== 'cosine') throw wrong(`has the metric ${metric}, but Quillgate needs cosine.`);
}

/** Asks the index itself, as the functions will, so a key that may not manage indexes is enough. */
export async function checkIndex(apiKey: string, host: string, wanted: Vectors) {
  const stats = await client(apiKey)
    .index({ host: checkedHost('PINECONE_HOST', host) })
    .describeIndexStats()
    .catch(pineconeFailure(`reading the index at ${host}`));
  checkShape(`at ${host}`, stats, wanted);
  return { dimension: stats.dimension, namespaces: Object.keys(stats.namespaces ?? {}).length };
}

export const listIndexes = async (apiKey: string) =>
  (await client(apiKey).indexes.list().catch(pineconeFailure('listing the indexes'))).indexes ?? [];

const isSettled = ({ status }: IndexModel) => status.ready || /Failed|Terminating|Disabled/.test(status.state);

/** The host of the index of this name, which is created if there is none, once it is ready. */
export async function ensureIndex(
  apiKey: string,
  { name, region, seconds }: { name: string; region: string; seconds: number },
  wanted: Vectors,
): Promise<string> {
  const { indexes } = client(apiKey);
  if (!(await listIndexes(apiKey)).some((index) => index.name === name)) {
    tell(`Creating the Pinecone index ${name}, with ${wanted.dimension} dimensions…`);
    await indexes
      .create({
        name,
        schema: { fields: { _values: { type: 'dense_vector', dimension: wanted.dimension, metric: 'cosine' } } },
        deployment: { deploymentType: 'managed', cloud: 'aws', region },
        suppressConflicts: true,
      })
      .catch(pineconeFailure(`creating the index ${name}`));
  }
  const describe = () => indexes.describe(name).catch(pineconeFailure(`reading the index ${name}`));
  const index = await waitFor(await describe(), describe, isSettled, seconds);
  if (!isSettled(index)) throw new Failure('waiting', `The index ${name} is not ready after ${seconds} s.`);
  if (!index.status.ready) throw new Failure('refused', `The index ${name} is in the state ${index.status.state}.`);
  // Only this field is served by the API that the functions use.
  const field = index.schema.fields._values;
  if (!field || !('dimension' in field)) throw new Failure('refused', `The index ${name} is not one of plain vectors.`);
  checkShape(name, field as Shape, wanted);
  return index.host;
}
