import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { projectRoot } from '../../local/project-root.ts';
import { localTemplates } from '../../local/template/templates.ts';
import manifest from '../../package.json' with { type: 'json' };
import { install, run, scratch } from './install.ts';

const everyWay = ['tarball', 'git'].flatMap((from) =>
  ['local', 'global'].flatMap((where) => [20, 24].map((node) => ({ from, where, node }))),
);
const eventually = (read) => expect.poll(read, { timeout: 120_000, interval: 200 });

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

describe.each(inject('matrix') ? everyWay : everyWay.slice(0, 1))('$from, $where, Node $node', (way) => {
  let user = {};
  let filesAtFirst = [];
  beforeAll(async () => {
    user = await install(way);
    filesAtFirst = user.files();
  });
  afterAll(() => user.cwd && rmSync(user.cwd, { recursive: true }));

  async function start(variables = {}) {
    const child = spawn(user.bin, ['start', '--port', '0'], { cwd: user.cwd, env: { ...user.env, ...variables } });
    // After every process that holds its output has gone.
    const closed = once(child, 'close');
    const stop = (signal) => child.kill(signal) && closed;
    onTestFinished(() => stop('SIGTERM'));
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    await eventually(() => output.includes('#/?token=') || child.exitCode !== null).toBe(true);
    expect(output).toContain('#/?token=');
    const [, url, token] = /(http:\S+)\/#\/\?token=(\S+)/.exec(output);
    return { url, token: decodeURIComponent(token), output, stop };
  }
  const whoIs = (url, token) => fetch(`${url}/v1/me`, { headers: { authorization: `Bearer ${token}` } });

  test('the command explains itself, and passes on its exit code', async () => {
    expect((await user.quillgate(['--version'])).stdout).toBe(`${manifest.version}\n`);
    expect((await user.quillgate(['--help'])).stdout).toMatch(/ quillgate start.*quillgate demo.*quillgate writer/s);
    expect((await user.quillgate(['writer', '--help'])).stdout).toContain('Usage: quillgate writer');
    await expect(user.quillgate(['no-such-command'])).rejects.toMatchObject({ code: 2 });
  });

  test('start serves the web app and the command line, and stops at a signal', async () => {
    const { url, token, output, stop } = await start();
    expect(output).not.toMatch(/npm (run|start)|by spelling|did not load/);
    const [, script] = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text());
    expect((await fetch(new URL(script, url))).headers.get('content-type')).toBe('text/javascript');

    const cli = async (...args) =>
      (await user.quillgate([...args, '--json'], { QUILLGATE_URL: url, QUILLGATE_TOKEN: token })).stdout;
    cpSync(join(import.meta.dirname, 'user'), user.cwd, { recursive: true });
    await cli('notes', 'sync', 'vault');
    await cli('import', 'posts.csv');
    expect(await cli('notes', 'list')).toContain('Rye');
    await eventually(() => cli('winners', '--topic', 'unsold bread')).toContain('bread');

    expect(await stop('SIGINT')).toEqual([0, null]);
    expect(existsSync(join(user.env.XDG_DATA_HOME, 'quillgate', 'format.json'))).toBe(true);
  });

  test.runIf(way === everyWay[0])(
    "the link stands in for the user's own token until the next start, which may follow a kill",
    async () => {
      const QUILLGATE_TOKEN = 'the-token-of-a-real-deployment';
      const first = await start({ QUILLGATE_TOKEN });
      expect(first.output).not.toContain(QUILLGATE_TOKEN);
      expect(await (await whoIs(first.url, first.token)).json()).toMatchObject({ role: 'owner' });
      await first.stop('SIGKILL');
      const second = await start({ QUILLGATE_TOKEN });
      expect((await whoIs(second.url, first.token)).status).toBe(401);
      expect((await whoIs(second.url, second.token)).status).toBe(200);
    },
  );

  test('demo publishes a reply', async () => {
    expect((await user.quillgate(['demo'])).stdout).toContain('"quillgate start" runs the product');
  });

  test.runIf(way.node === 20)('without install scripts it takes a Node from the path, or says what to do', async () => {
    const bundled = join(user.modules, way.where === 'global' ? 'quillgate/node_modules' : '', 'node', 'bin');
    renameSync(bundled, `${bundled}-skipped`);
    onTestFinished(() => renameSync(`${bundled}-skipped`, bundled));
    await expect(user.quillgate(['--version'], { PATH: user.tools })).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Quillgate needs Node 24 or later'),
    });
    const PATH = [user.tools, dirname(process.execPath)].join(delimiter);
    expect((await user.quillgate(['--version'], { PATH })).stdout).toBe(`${manifest.version}\n`);
  });

  describe.runIf(way.where === 'local')('in a project', () => {
    const node = async (...args) => (await run('node', args, user)).stdout;
    beforeAll(() => cpSync(join(import.meta.dirname, 'user'), user.cwd, { recursive: true }));

    test('the client calls the API', async () => {
      const { url, token } = await start();
      expect(JSON.parse(await node('client.js', url, token))).toEqual({
        exports: ['ApiError', 'createClient'],
        accounts: ['mara'],
        refusal: 404,
        openapi: expect.stringMatching(/^3\.1/),
      });
    });

    test("the construct makes a checkout's stack, with the project's own CDK", async () => {
      for (const name of Object.keys(manifest.peerDependencies)) {
        expect(existsSync(join(user.modules, name))).toBe(false);
        symlinkSync(join(projectRoot, 'node_modules', name), join(user.modules, name));
      }
      await node('app.js');
      const out = (...path) => join(user.cwd, 'cdk.out', ...path);
      const stack = (name) => JSON.parse(readFileSync(out(`${name}.template.json`), 'utf8')).Resources;
      // The laptop's templates leave out the web app.
      for (const [name, { Resources }] of Object.entries(await localTemplates()))
        expect(Object.keys(stack(name))).toEqual(expect.arrayContaining(Object.keys(Resources)));

      const { Code, Handler, Environment } = stack('Quillgate-local').GenerateDraft.Properties;
      expect([Handler, Environment.Variables.MAX_REPLIES_PER_HOUR]).toEqual(['index.handler', '2']);
      const { handler } = await import(out(`asset.${Code.S3Key.replace('.zip', '')}`, 'index.mjs'));
      expect(handler).toBeTypeOf('function');
    });

    test('both have types', async () => {
      const tsc = join(projectRoot, 'node_modules', 'typescript', 'bin', 'tsc');
      const check = (...args) =>
        run(process.execPath, [tsc, '--noEmit', '--strict', '--module', 'nodenext', ...args], user).catch((e) => e);
      expect(await check('client-types.ts')).toEqual({ stdout: '', stderr: '' });
      expect(await check('cdk-types.ts', '--skipLibCheck')).toEqual({ stdout: '', stderr: '' });
    });
  });

  test('nothing was written inside the package', () => {
    expect(user.files()).toEqual(filesAtFirst);
  });
});
