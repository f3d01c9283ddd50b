import type { Command } from '@commander-js/extra-typings';
import { type Insights, InsightsQuery } from '../../shared/contract/insights.ts';
import { valid } from '../arguments.ts';
import { accountCommand } from '../command.ts';
import { openAccount } from '../connection.ts';
import { print } from '../output.ts';
import { counted, lines, oneLine, paragraphs, percent, table } from '../views/layout.ts';

function insightsView({ posts, timeZone, claims, groups }: Insights): string {
  if (posts === 0) return 'No past posts with results. Add them with "quillgate import FILE".';
  const rows = groups.map(({ dimension, label, posts, percentile, interval, verdict }) => [
    dimension,
    posts.toLocaleString('en'),
    percent(percentile),
    interval ? `${percent(interval.low)} to ${percent(interval.high)}` : '-',
    verdict === 'nothing_to_compare' ? 'nothing to compare with' : verdict.replace('_', ' '),
    label,
  ]);
  return paragraphs(
    `From ${counted(posts, 'post')}, with hours in ${timeZone}.`,
    lines(...claims.map(({ sentence }) => oneLine(sentence))) || 'No group differs by more than chance explains.',
    rows.length > 0 && table([['BY', 'POSTS', 'MEAN RANK', 'RANGE', 'VERDICT', 'GROUP'], ...rows]),
  );
}

export function addInsights(program: Command): void {
  accountCommand(program, 'insights', 'Show what works, by topic, format, length and hour', [
    'insights',
    'insights --replies --time-zone Europe/Lisbon',
  ])
    .option('--replies', 'look at replies instead of posts')
    .option('--time-zone <zone>', "for the hours (default: this computer's)", valid(InsightsQuery.shape.timeZone))
    .action(async (options) => {
      const { api, account } = await openAccount(options);
      const timeZone = options.timeZone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone;
      const query = { timeZone, kind: options.replies ? ('reply' as const) : ('post' as const) };
      print(options, await api.getInsights({ account, query }), insightsView);
    });
}
