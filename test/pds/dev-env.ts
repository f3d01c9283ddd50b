// Runs Bluesky's own servers, in a process of their own because it changes how sockets behave.
import { createRequire } from 'node:module';
import { Server, Socket } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [folder, dbPostgresUrl] = process.argv.slice(2);
const NOWHERE = 'http://127.0.0.1:9';

// They have known passwords, and no option for the address that they listen on.
const { listen } = Server.prototype;
Server.prototype.listen = function (...given) {
  const port = typeof given[0] === 'object' ? given[0].port : given[0];
  const done = given.filter((each) => typeof each === 'function');
  return listen.call(this, { port: Number(port) || 0, host: '127.0.0.1' }, ...done);
};

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...given) {
  const [first, second] = given.flat();
  const host = (typeof first === 'object' ? first.host : typeof second === 'string' && second) || 'localhost';
  if (['localhost', '127.0.0.1'].includes(host)) return connect.apply(this, given);
  return this.destroy(new Error(`The test servers stay on loopback, and ${host} is not on it`));
};

const entry = createRequire(join(folder, 'package.json')).resolve('@atproto/dev-env');
const { TestNetwork, TestNetworkNoAppView } = await import(pathToFileURL(entry).href);

// It must be set, and nothing connects to it.
process.env.REDIS_HOST = '127.0.0.1:9';
const network = dbPostgresUrl
  ? await TestNetwork.create({ dbPostgresUrl, dbPostgresSchema: 'quillgate' })
  : await TestNetworkNoAppView.create({ pds: { bskyAppViewUrl: NOWHERE, modServiceUrl: NOWHERE } });

process.on('message', async () => {
  await network.processAll(60_000);
  process.send('settled');
});
process.on('disconnect', () => process.exit());
process.send({ url: `http://127.0.0.1:${network.pds.port}`, admin: network.pds.adminAuth() });
