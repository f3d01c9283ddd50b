// Runs cfn-lint on what `cdk synth` wrote: lint-template.ts [FOLDER]
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pythonTool } from './python-tool.ts';

const ignored = {
  W3005: 'The CDK makes a function depend on its role, which the reference to the role already does',
};

function lint(folder: string): number {
  const templates = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((file) => file.endsWith('.template.json'))
    .map((file) => join(folder, file));
  if (templates.length === 0) throw new Error(`There is no template in ${folder}. Run "npx cdk synth" first.`);

  const args = ['--non-zero-exit-code', 'warning', '--ignore-checks', ...Object.keys(ignored), '--', ...templates];
  const { status, error } = spawnSync(pythonTool('cfn-lint'), args, { stdio: 'inherit' });
  if (error) throw error;
  if (status === 0) console.log(`cfn-lint finds no error or warning in ${templates.join(', ')}.`);
  return status ?? 1;
}

try {
  process.exitCode = lint(process.argv[2] ?? 'cdk.out');
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
