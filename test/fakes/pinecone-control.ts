import { listenOnLoopback, readJson, sendJson } from '../../local/http.ts';

/** Pinecone's control plane, version 2026-07, and each index's statistics. A new index stays in `newState`. */
export async function startPineconeControl() {
  const described = (name) => {
    const { dimension, metric, state } = pinecone.indexes[name];
    return {
      name,
      host: pinecone.hostOf(name),
      status: { ready: state === 'Ready', state },
      deployment: { deployment_type: 'managed', cloud: 'aws', region: 'us-east-1' },
      schema: { fields: { _values: { type: 'dense_vector', dimension, metric } } },
      deletion_protection: 'disabled',
    };
  };

  const server = await listenOnLoopback(async (request, response) => {
    const body = await readJson(request, 1e6);
    const [, first, name] = request.url.split('/');
    if (!pinecone.keys.includes(request.headers['api-key']))
      return sendJson(response, 401, { message: 'Invalid API Key' });
    if (name && !pinecone.indexes[name]) return sendJson(response, 404, { message: 'Not found' });
    if (first === 'hosts') return sendJson(response, 200, { ...pinecone.indexes[name], namespaces: {} });
    if (name) return sendJson(response, 200, described(name));
    if (request.method === 'GET')
      return sendJson(response, 200, { indexes: Object.keys(pinecone.indexes).map(described) });
    const { dimension, metric } = body.schema.fields._values;
    pinecone.indexes[body.name] = { dimension, metric, state: pinecone.newState };
    pinecone.created.push(body);
    sendJson(response, 201, described(body.name));
  });

  const pinecone = {
    env: { PINECONE_CONTROLLER_HOST: server.url },
    keys: ['pinecone-key'],
    indexes: {},
    created: [],
    newState: 'Ready',
    hostOf: (name) => `${server.url}/hosts/${name}`,
    close: server.close,
  };
  return pinecone;
}
