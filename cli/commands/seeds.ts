import type { Command } from '@commander-js/extra-typings';
import { positive } from '../arguments.ts';
import { accountCommand, group } from '../command.ts';
import { openAccount } from '../connection.ts';
import { print } from '../output.ts';
import { listUpTo, moreNotice } from '../paging.ts';
import { lines, table } from '../views/layout.ts';

export function addSeeds(program: Command): void {
  const seeds = group(program, 'seeds', 'See the post ideas found in your notes', ['seeds list']);

  accountCommand(seeds, 'list', 'List post ideas', ['seeds list --limit 10'])
    .option('--limit <count>', 'at most this many', positive, 50)
    .action(async (options) => {
      const { api, account } = await openAccount(options);
      const list = await listUpTo(options.limit, (query) => api.listSeeds({ account, query }));
      const rows = list.items.map((seed) => [
        seed.id,
        seed.engagementWeight.toFixed(2),
        seed.format,
        seed.usedAt?.slice(0, 10) ?? '-',
        seed.text,
      ]);
      const view = rows.length ? table([['ID', 'WEIGHT', 'FORMAT', 'USED', 'TEXT'], ...rows]) : 'No seeds.';
      print(options, list, () => lines(view, moreNotice(list)));
    });
}
