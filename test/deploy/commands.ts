import { execFile } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../../local/project-root.ts';
import { adaptTemplate } from './template.ts';

export const STACK = 'Quillgate-dev';

/** The real `cdk` and `quillgate`, pointed at the emulator. All that they print is kept in commands.log. */
export function commandsFor(folder, env) {
  const assembly = join(folder, 'cdk.out');

  const run = (script, args, more) =>
    new Promise((resolve) => {
      const options = { cwd: projectRoot, env: { ...env, ...more }, maxBuffer: 2 ** 26 };
      const child = execFile(process.execPath, [script, ...args], options, (error, out, err) => {
        appendFileSync(join(folder, 'commands.log'), `$ ${script} ${args.join(' ')}\n${err}${out}\n`);
        resolve({ code: error ? (error.code ?? error.signal) : 0, out, err });
      });
      child.stdin.end();
    });

  async function cdk(args, more) {
    const { code, out, err } = await run('node_modules/aws-cdk/bin/cdk', [...args, '--no-notices'], more);
    if (code !== 0) throw new Error(`cdk ${args[0]} ended with ${code}:\n${(err + out).slice(-4_000)}`);
    return err + out;
  }

  async function quillgate(line, more) {
    const { code, out, err } = await run('cli/main.ts', [...line.split(' '), '--json'], more);
    if (!out) throw new Error(`quillgate ${line} ended with ${code}:\n${err}`);
    return { code, ...JSON.parse(out) };
  }

  return {
    quillgate,
    async synth(variables, context = {}) {
      const options = Object.entries(context).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
      await cdk(['synth', '--quiet', '--no-lookups', '--output', assembly, ...options], variables);
      return adaptTemplate(assembly, STACK, Number(new URL(env.AWS_ENDPOINT_URL).port));
    },
    bootstrap: () => cdk(['bootstrap', '--app', assembly]),
    /** Returns the stack's outputs. */
    async deploy() {
      const file = join(folder, 'outputs.json');
      await cdk(['deploy', '--app', assembly, '--require-approval', 'never', '--outputs-file', file]);
      return JSON.parse(readFileSync(file, 'utf8'))[STACK];
    },
    destroy: () => cdk(['destroy', '--app', assembly, '--force']),
  };
}
