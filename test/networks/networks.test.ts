import { afterAll, describe, expect, test } from 'vitest';
import { useCommand } from '../cli/quillgate.ts';
import { startBluesky } from '../fakes/bluesky.ts';
import { startMastodon } from '../fakes/mastodon.ts';
import { startX } from '../fakes/x.ts';
import { useProduct } from '../product.ts';
import { blueskySuite } from './bluesky-suite.ts';
import { mastodonSuite } from './mastodon-suite.ts';
import { sandboxSkips, sandboxWorld } from './sandbox-world.ts';
import { networkSuite } from './suite.ts';
import { xSuite } from './x-suite.ts';

const clock = { now: () => product.now() };
const env = { EMBEDDING_MODEL: 'lexical' };
const product = useProduct({ env });
const [bluesky, mastodon, x] = [await startBluesky(clock), await startMastodon(clock), await startX(clock)];
Object.assign(env, bluesky.env, mastodon.env, x.env);
afterAll(() => Promise.all([bluesky, mastodon, x].map((fake) => fake.close())));
const { run } = useCommand(product);

// This one needs the real time, as it has on the real servers.
blueskySuite(product, () => bluesky);
// These move the clock furthest, so they go while there are few accounts whose jobs then fall due.
describe('X alone', () => xSuite(product, x));
describe('Mastodon alone', () => mastodonSuite(product, mastodon));

const sandbox = sandboxWorld(product);
networkSuite(product, { network: 'sandbox', world: () => sandbox, repeats: true, skips: sandboxSkips });
networkSuite(product, { network: 'bluesky', world: () => bluesky, repeats: true });
networkSuite(product, { network: 'mastodon', world: () => mastodon, repeats: true });
networkSuite(product, { network: 'x', world: () => x, repeats: false });

test('the command line connects to each network, and shows no credential', async () => {
  async function connect(world, options, linesOf) {
    const { handle, login } = await world.signUp('typist');
    const { id } = await product.account({ network: login.network, handle, settings: { pullEveryMinutes: 0 } });
    const lines = linesOf(login);
    const { code, out, err } = await run(`connect -a ${id} --stdin ${options(login)}`, { input: lines.join('\r\n') });
    expect(lines.filter((line) => (out + err).includes(line))).toEqual([]);
    return `${code} ${out}${err}`;
  }
  const server = (login) => `--server ${login.server}`;
  expect(
    await Promise.all([
      connect(bluesky, server, ({ appPassword }) => [appPassword]),
      connect(mastodon, server, ({ accessToken }) => [accessToken]),
      connect(
        x,
        () => '--others-app',
        ({ oauth1 }) => Object.values(oauth1),
      ),
      connect(
        x,
        () => '--oauth2',
        () => ['the-client', 'the-token'],
      ),
    ]),
  ).toEqual([
    expect.stringMatching(/^0 Connected as typist\.test on /),
    expect.stringMatching(/^0 Connected as typist@mastodon\.test .* 500 characters/),
    '0 Connected as typist.\n',
    expect.stringMatching(/^[1-9] refreshToken is missing/),
  ]);
});
