import type { Command } from '@commander-js/extra-typings';
import type { Forecast } from '../../shared/contract/winner.ts';
import { textArgument } from '../arguments.ts';
import { accountCommand } from '../command.ts';
import { openAccount } from '../connection.ts';
import { print } from '../output.ts';
import { excerpt, lines, paragraphs, percent, quotation, table } from '../views/layout.ts';

function forecastView({ score, similar }: Forecast, text: string): string {
  const rows = similar.map(({ id, engagementScore, preview }) => [id, engagementScore.toFixed(2), excerpt(preview)]);
  return lines(
    quotation(text.trim()),
    `Expected to do better than ${percent(score)} of your own.`,
    rows.length > 0 ? lines('Similar, with their scores:', table(rows, '  ')) : 'No past post is similar.',
  );
}

export function addForecast(program: Command): void {
  accountCommand(program, 'forecast', "Say where texts would rank among the account's own posts", [
    'forecast "We open at six." "Why we stopped selling baguettes"',
  ])
    .argument('<text...>', 'one argument for each text, or - to read one from standard input')
    .option('--reply', 'compare with past replies')
    .action(async (given, options) => {
      const { api, account } = await openAccount(options);
      const texts = await Promise.all(given.map(textArgument));
      const forecasts = await api.forecast({ account, body: { texts, kind: options.reply ? 'reply' : 'post' } });
      print(options, forecasts, ({ items }) =>
        paragraphs(...items.map((item, at) => forecastView(item, texts[at] ?? ''))),
      );
    });
}
