import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadExample, nextSteps } from '../example/load.ts';
import { type Runtime, startRuntime } from '../runtime.ts';
import { StartupError } from '../startup-error.ts';
import { runCommand, stopSignal, userPath } from './command.ts';

const USAGE = `Usage: npm start -- [options]

Runs Quillgate on this computer until it is stopped.

  --port N      The port on 127.0.0.1 (default 4747; 0 takes any free one)
  --data DIR    Where the data is kept (default .quillgate)
  --temporary   Keep nothing
  --empty       Leave out the example account
  --verbose     Echo every log line
  --help        Show this text`;

/** Loads the example into new data. A file marks the load as unfinished, so that the next start repeats it. */
async function offerExample({ url, token, isNew }: Runtime, folder: string | undefined): Promise<void> {
  const unfinished = folder && join(folder, 'example-unfinished');
  if (!isNew && !(unfinished && existsSync(unfinished))) return;
  if (unfinished) writeFileSync(unfinished, '');
  console.log('\nLoading the example account…');
  await loadExample({ url, token });
  if (unfinished) rmSync(unfinished);
  console.log(`\n${nextSteps({ url, token })}`);
}

await runCommand(async () => {
  const { values } = parseArgs({
    options: {
      port: { type: 'string', default: '4747' },
      data: { type: 'string' },
      temporary: { type: 'boolean' },
      empty: { type: 'boolean' },
      verbose: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(USAGE);
  const port = Number(values.port);
  if (!/^\d+$/.test(values.port) || port > 65_535) throw new StartupError('--port must be a number from 0 to 65535.');
  if (values.temporary && values.data !== undefined) throw new StartupError('Choose either --data or --temporary.');
  const folder = values.temporary ? undefined : userPath(values.data ?? '.quillgate');

  const runtime = await startRuntime({ port, folder, env: process.env, verbose: values.verbose });
  const stopped = stopSignal();
  console.log(`Quillgate is running at ${runtime.url}`);
  // The user's own token may guard a real deployment too, so it stays out of the terminal and its logs.
  console.log(`Token: ${process.env.QUILLGATE_TOKEN ? 'the value of QUILLGATE_TOKEN' : runtime.token}`);
  console.log(`Data:  ${folder ?? 'not kept'}`);
  for (const notice of runtime.notices) console.log(notice);

  if (!values.empty) {
    const loading = offerExample(runtime, folder);
    await Promise.race([loading, stopped]).catch((error) => {
      console.error(`The example did not load, and the next start will try again: ${error.message}`);
    });
  }
  await stopped;
  await runtime.close();
});
