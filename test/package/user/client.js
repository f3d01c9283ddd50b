import { createRequire } from 'node:module';
import * as quillgate from 'quillgate';

const [url, token] = process.argv.slice(2);
const api = quillgate.createClient({ url, token });
const refusal = await api.getAccount({ account: 'nobody' }).catch((error) => error);

console.log(
  JSON.stringify({
    exports: Object.keys(quillgate),
    accounts: (await api.listAccounts({})).items.map(({ id }) => id),
    refusal: refusal instanceof quillgate.ApiError && refusal.status,
    openapi: createRequire(import.meta.url)('quillgate/openapi.json').openapi,
  }),
);
