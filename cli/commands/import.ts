import { setFlagsFromString } from 'node:v8';
import { type Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { dateOrders, decimalMarks, type ImportOptions } from '../../shared/files/history/options.ts';
import { checkHistories } from '../../shared/files/history/report.ts';
import { accountCommand } from '../command.ts';
import { openAccount } from '../connection.ts';
import { Failure } from '../failure.ts';
import { print } from '../output.ts';
import { withProgress } from '../progress.ts';
import { sendHistories } from '../send-history.ts';
import { importView } from '../views/import-report.ts';

function encoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError('Try utf-8, windows-1252, windows-1251, shift_jis or macintosh.');
  }
}

async function readFiles(paths: string[], options: ImportOptions) {
  // Parsing makes garbage quickly, and left alone V8 lets it pile up until it doubles the command's memory.
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30');
  // Loaded here, so that the other commands start without the parsers.
  const { sourcesAt } = await import('../history-sources.ts');
  const { openHistories } = await import('../../shared/files/history/history.ts');
  const sources = (await Promise.all([...new Set(paths)].map(sourcesAt))).flat();
  return withProgress('Reading records:', undefined, async (advance) => {
    const histories = await openHistories(sources, options);
    return { histories, report: await checkHistories(histories, advance) };
  });
}

export function addImport(program: Command): void {
  accountCommand(program, 'import', 'Import past posts and their results', [
    'import twitter-archive.zip --account mara',
    'import tweet_activity_metrics_*.csv',
    'import posts.csv --dry-run --date-order dmy',
  ])
    .argument('<file...>', 'X archives or analytics, Mastodon outboxes, CSV, JSON or JSON Lines')
    .option('--dry-run', 'say what would be imported; needs no server')
    .addOption(new Option('--date-order <order>', 'how to read 01/02/03').choices(dateOrders))
    .addOption(new Option('--decimal-mark <mark>', 'which of 21.000 and 21,000 means 21').choices(decimalMarks))
    .option('--encoding <name>', 'for text that is not UTF-8, UTF-16 or Windows-1252', encoding)
    .option('--ignore-ids', "make a table's ids from each row's time and text")
    .action(async (paths, options) => {
      const target = options.dryRun ? undefined : await openAccount(options);
      // A wrong token or account shows now, and not after a large archive has been read.
      await target?.api.getAccount({ account: target.account });

      const { histories, report } = await readFiles(paths, options);
      if (target) await sendHistories(target.api, target.account, histories, report.imported);
      print(options, { ...report, dryRun: !target }, importView);

      const empty = report.files.filter((file) => file.imported === 0);
      if (empty.length > 0)
        throw new Failure('file', empty.map(({ name }) => `${name}: It holds no posts to import.`).join('\n'));
    });
}
