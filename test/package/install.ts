import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { isolateFromAws } from '../../local/aws/isolation.ts';
import { cacheFolder } from '../../local/models/download.ts';
import { prepareModels } from '../../local/models/prepare.ts';
import { projectRoot } from '../../local/project-root.ts';

export const scratch = mkdtempSync(join(tmpdir(), 'quillgate-package-'));
export const run = (command, args, options) => promisify(execFile)(command, args, { maxBuffer: 2 ** 26, ...options });

/** Each with the npm that it comes with. */
const TOOLS = { 20: ['node@20', 'npm@10'], 24: ['node@24', 'npm@11'] };

// A user's shell: nothing of `npm run`, whose path leads to the checkout's own Node, and no settings of Quillgate.
const OURS =
  /^(npm_(?!config_)|npm_config_(local_prefix|global_prefix|prefix|globalconfig)$|INIT_CWD|NODE_ENV|VITEST|QUILLGATE_|OPENAI_|CHAT_|EMBEDDING_|PINECONE_)/;
const shell = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name)));
const path = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
isolateFromAws(shell);

function once(make) {
  const made = new Map();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

function newProject(name) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module", "private": true }');
  return folder;
}

/** The folder that holds `node` and `npm`. */
export const toolsFor = once(async (node) => {
  const cwd = newProject(`node-${node}`);
  await run('npm', ['install', ...TOOLS[node]], { cwd, env: { ...shell, PATH: process.env.PATH } });
  return join(cwd, 'node_modules', '.bin');
});

const sources = {
  async tarball() {
    const { stdout } = await run('npm', ['pack', '--pack-destination', scratch], { cwd: projectRoot });
    return join(scratch, stdout.trim().split('\n').at(-1));
  },
  /** A repository of the files as they stand, committed or not. */
  async git() {
    const cwd = join(scratch, 'repository');
    const { stdout } = await run('git', ['ls-files', '-zco', '--exclude-standard'], { cwd: projectRoot });
    for (const file of stdout.split('\0'))
      if (file && existsSync(join(projectRoot, file))) cpSync(join(projectRoot, file), join(cwd, file));
    const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
    for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'All']]) await run('git', args, { cwd });
    return `git+${pathToFileURL(cwd)}`;
  },
};
const sourceOf = once((kind) => sources[kind]());

/** Has the model already, but not its runtime, which the package must install for itself. */
const cache = once(async () => {
  await prepareModels();
  mkdirSync(join(scratch, 'cache'));
  symlinkSync(join(cacheFolder(), 'models'), join(scratch, 'cache', 'models'));
  return join(scratch, 'cache');
});

export async function install({ from, where, node }) {
  const [tools, source, QUILLGATE_CACHE] = await Promise.all([toolsFor(node), sourceOf(from), cache()]);
  const cwd = newProject(`${from} ${where} ${node}`);
  const env = {
    ...shell,
    PATH: [tools, ...path].join(delimiter),
    QUILLGATE_CACHE,
    XDG_DATA_HOME: join(cwd, 'data'),
    XDG_CONFIG_HOME: join(cwd, 'config'),
  };
  const isGlobal = where === 'global';
  const started = performance.now();
  await run('npm', ['install', source, ...(isGlobal ? ['--global', '--prefix', cwd] : [])], { cwd, env });
  const modules = join(cwd, isGlobal ? 'lib' : '', 'node_modules');
  const [megabytes] = (await run('du', ['-sm', modules])).stdout.split('\t');
  console.log(
    `${from}, ${where}, Node ${node}: ${megabytes} MB in ${Math.round((performance.now() - started) / 1000)} s`,
  );

  const bin = isGlobal ? join(cwd, 'bin', 'quillgate') : join(modules, '.bin', 'quillgate');
  const folder = join(modules, 'quillgate');
  return {
    cwd,
    env,
    bin,
    tools,
    modules,
    files: () => readdirSync(folder, { recursive: true }).sort(),
    quillgate: (args, more = {}) => run(bin, args, { cwd, env: { ...env, ...more } }),
  };
}
