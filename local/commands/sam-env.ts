import { rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { loadExample } from '../example/load.ts';
import { projectRoot } from '../project-root.ts';
import { startRuntime } from '../runtime.ts';
import { StartupError } from '../startup-error.ts';
import { prepareForSam } from '../template/sam.ts';
import { synthesize } from '../template/templates.ts';
import { runCommand, SAMPLE_TOKEN, stopSignal } from './command.ts';

const USAGE = `Usage: npm run sam:env -- [options]

Bundles the functions, starts temporary stand-ins with the example loaded, and writes sam-env.json for sam local.
Runs until it is stopped.

  --host NAME   The name by which containers reach this computer (default host.docker.internal)
  --help        Show this text`;

const envFile = join(projectRoot, 'sam-env.json');
const bundles = join(projectRoot, '.cache', 'sam');
// Beside the bundles, because the template names them by relative paths.
const templateFile = join(bundles, 'sam.json');

await runCommand(async () => {
  const { values } = parseArgs({
    options: { host: { type: 'string', default: 'host.docker.internal' }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) return console.log(USAGE);
  if (!/^[\w.-]+$/.test(values.host)) throw new StartupError('--host takes a name or an IPv4 address, without a port.');

  console.log('Bundling the functions…');
  rmSync(bundles, { recursive: true, force: true });
  const stack = Object.values(await synthesize('dev', bundles, { bundle: true })).find(({ Resources }) =>
    Object.values(Resources).some(({ Type }) => Type === 'AWS::Lambda::Function'),
  );
  if (!stack) throw new StartupError('The CDK app has no functions.');

  const runtime = await startRuntime({ env: { ...process.env, QUILLGATE_TOKEN: SAMPLE_TOKEN } });
  try {
    await loadExample({ url: runtime.url, token: runtime.token });
    const stopped = stopSignal();
    const { template, variables } = prepareForSam(stack, runtime.functionEnv, values.host);
    writeFileSync(templateFile, JSON.stringify(template, null, 2));
    writeFileSync(envFile, JSON.stringify(variables, null, 2), { mode: 0o600 });

    const files = `-t ${relative(projectRoot, templateFile)} --env-vars ${relative(projectRoot, envFile)}`;
    for (const notice of runtime.notices) console.log(notice);
    console.log(`
The stand-ins are running. Leave this open, and in another terminal, in ${projectRoot}:

  sam local invoke GenerateDraft ${files} -e events/generate-draft.json
  sam local start-api ${files}

Token:     ${SAMPLE_TOKEN}
Functions: ${Object.keys(variables).join(', ')}`);
    await stopped;
  } finally {
    // Its keys and ports end with this process.
    rmSync(envFile, { force: true });
    await runtime.close();
  }
});
