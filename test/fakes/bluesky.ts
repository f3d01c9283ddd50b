import { fakeServer } from './bluesky/server.ts';
import { blueskyWorld } from './bluesky/world.ts';

/** Bluesky on loopback: a PDS and an AppView in memory. `npm run test:pds` puts the real ones in their place. */
export async function startBluesky({ now = Date.now } = {}) {
  return blueskyWorld(fakeServer({ now }), { now });
}
