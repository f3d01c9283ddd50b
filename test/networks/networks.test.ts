import { afterAll } from 'vitest';
import { startBluesky } from '../fakes/bluesky.ts';
import { startMastodon } from '../fakes/mastodon.ts';
import { startX } from '../fakes/x.ts';
import { useProduct } from '../product.ts';
import { sandboxSkips, sandboxWorld } from './sandbox-world.ts';
import { networkSuite } from './suite.ts';

const fakes = {};
const product = useProduct({
  async env() {
    const clock = { now: product.now };
    Object.assign(fakes, {
      bluesky: await startBluesky(clock),
      mastodon: await startMastodon(clock),
      x: await startX(clock),
    });
    const reached = Object.values(fakes).map(({ env }) => env);
    return Object.assign({ EMBEDDING_MODEL: 'lexical', QUILLGATE_ALLOW_PRIVATE_SERVERS: 'true' }, ...reached);
  },
});
afterAll(() => Promise.all(Object.values(fakes).map((fake) => fake.close())));

const sandbox = sandboxWorld(product);
networkSuite(product, { network: 'sandbox', world: () => sandbox, repeats: true, skips: sandboxSkips });
networkSuite(product, { network: 'bluesky', world: () => fakes.bluesky, repeats: true });
networkSuite(product, { network: 'mastodon', world: () => fakes.mastodon, repeats: true });
networkSuite(product, { network: 'x', world: () => fakes.x, repeats: false });
