import { formats } from '../../shared/files/history/layout.ts';
import { type SkipReason, skipReasons } from '../../shared/files/history/outcome.ts';
import type { ImportReport } from '../../shared/files/history/report.ts';
import { counted, excerpt, lines, moment, paragraphs, table } from './layout.ts';

export function importView(report: ImportReport & { dryRun: boolean }): string {
  const { imported, skipped, files, problems, dryRun } = report;
  const reasons = Object.entries(report.reasons).map(([reason, count]) => [
    skipReasons[reason as SkipReason],
    count.toLocaleString('en'),
  ]);
  const unlisted = (report.reasons.malformed ?? 0) - problems.length;
  const sample = report.sample.map((post) => [
    moment(post.createdAt),
    `${post.likes ?? '?'} likes`,
    excerpt(post.text),
  ]);
  return paragraphs(
    lines(...files.map((file) => `${file.name}: ${formats[file.format]}, ${counted(file.imported, 'post')}`)),
    lines(
      dryRun
        ? `Would import ${counted(imported, 'post')} and skip ${counted(skipped, 'record')}.`
        : `Imported ${counted(imported, 'post')} and skipped ${counted(skipped, 'record')}.`,
      table(reasons, '  '),
    ),
    lines(...problems, unlisted > 0 && `…and ${unlisted.toLocaleString('en')} more.`),
    dryRun && sample.length > 0 && lines('The first posts:', table(sample, '  ')),
  );
}
