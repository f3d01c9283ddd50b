import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deadEndpoint } from '../../local/aws/account.ts';
import { RECORD_VARIABLE } from '../../local/aws/call-record.ts';
import { readBlueprint } from '../../local/template/blueprint.ts';
import { localTemplates } from '../../local/template/templates.ts';
import { audit, callsIn, verdictOn } from './audit.ts';

async function shortfallOf(project) {
  const { config, state } = project.vitest;
  const ran = state.getTestModules();
  const { testFiles } = await project.globTestFiles();
  if (ran.length < testFiles.length) return `only ${ran.length} of ${testFiles.length} test files ran`;
  if (config.testNamePattern) return 'tests were chosen by name';
  if (ran.some((file) => !['passed', 'skipped'].includes(file.state()))) return 'not every test passed';
}

/** Records the AWS calls of every worker and its children, and judges them when the run ends. */
export async function setup(project) {
  const blueprint = readBlueprint(await localTemplates(), deadEndpoint);
  const folder = mkdtempSync(join(tmpdir(), 'quillgate-calls-'));
  // A file that the user has named is kept.
  process.env[RECORD_VARIABLE] ||= join(folder, 'calls.jsonl');
  const file = process.env[RECORD_VARIABLE];
  writeFileSync(file, '');

  return async () => {
    const { passed, text } = verdictOn(audit(blueprint, callsIn(file)), await shortfallOf(project));
    rmSync(folder, { recursive: true });
    console.log(`Permissions\n${text}\n`);
    if (!passed) process.exitCode = 1;
  };
}
