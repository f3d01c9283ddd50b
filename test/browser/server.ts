import { startRuntime } from '../../local/runtime.ts';
import { signInLink } from '../../shared/contract/site.ts';

// Playwright compiles what it imports, so the product runs apart from it, as it does for a user.
const runtime = await startRuntime({ env: JSON.parse(process.argv[2]), writer: false });
process.on('message', () => runtime.invoke('sweep', {}).finally(() => process.send('swept')));
process.once('disconnect', () => runtime.close().finally(() => process.exit()));
process.send({ url: runtime.url, token: runtime.token, link: signInLink(runtime.url, runtime.token) });
