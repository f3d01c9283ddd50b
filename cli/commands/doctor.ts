import type { Command } from '@commander-js/extra-typings';
import { Name } from '../../shared/contract/fields.ts';
import { positive, valid } from '../arguments.ts';
import { command } from '../command.ts';
import type { Finding } from '../deployment/doctor/findings.ts';
import { stageOption } from '../deployment/options.ts';
import { Failure } from '../failure.ts';
import { interruptibly } from '../interruption.ts';
import { print, tell } from '../output.ts';
import { canAsk } from '../prompts.ts';
import { counted, table } from '../views/layout.ts';

const findingsView = ({ checks }: { checks: Finding[] }) =>
  table(
    checks.flatMap(({ result, check, subject, detail, fix }) => [
      [result === 'failed' ? 'FAILED' : result, [check.replaceAll('_', ' '), subject].join(' '), detail],
      ...(fix ? [['', '', `Fix: ${fix}`]] : []),
    ]),
  );

export function addDoctor(program: Command): void {
  command(program, 'doctor', 'Check all that a deployment depends on, and run a sandbox draft through it', [
    'doctor',
    'doctor --stage prod --json',
  ])
    .addOption(stageOption('the stage on AWS (default: the server that you are logged in to)'))
    .option('-a, --account <id>', 'the one account to check (default: the first 100)', valid(Name))
    .option('--timeout <seconds>', 'how long to wait for each step of the trial', positive, 180)
    .action(async (options) => {
      const { examine } = await import('../deployment/doctor/examine.ts');
      await interruptibly(async (stop) => {
        if (canAsk()) tell('Checking, which can take a minute…');
        const checks = await examine(options, stop).catch((error) => {
          if (error !== stop.reason) throw error;
        });
        if (!checks) throw new Failure('usage', 'Cancelled.');
        const failed = checks.filter(({ result }) => result === 'failed').length;
        print(options, { healthy: failed === 0, checks }, findingsView);
        if (failed > 0) throw new Failure('unavailable', `${counted(failed, 'check')} failed.`);
      });
    });
}
