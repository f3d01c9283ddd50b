import type { Command } from '@commander-js/extra-typings';
import { Share } from '../../shared/contract/fields.ts';
import { valid } from '../arguments.ts';
import { accountCommand, group } from '../command.ts';
import { openAccount } from '../connection.ts';
import { Failure } from '../failure.ts';
import { print } from '../output.ts';
import { counted, excerpt, paragraphs, table } from '../views/layout.ts';

export function addGates(program: Command): void {
  const gates = group(program, 'gates', 'Try other thresholds for the gates', ['gates preview --relevance-min 0.3']);

  accountCommand(gates, 'preview', 'Show which recent verdicts other thresholds would flip, and change nothing', [
    'gates preview --relevance-min 0.3 --near-repeat 0.85',
  ])
    .option('--relevance-min <similarity>', 'in place of settings.relevanceMinSimilarity', valid(Share))
    .option('--relevance-pass <similarity>', 'in place of settings.relevancePassSimilarity', valid(Share))
    .option('--context-lock <similarity>', 'in place of settings.contextLockMinSimilarity', valid(Share))
    .option('--near-repeat <similarity>', 'in place of settings.nearRepeatSimilarity', valid(Share))
    .action(async (options) => {
      const body = {
        relevanceMinSimilarity: options.relevanceMin,
        relevancePassSimilarity: options.relevancePass,
        contextLockMinSimilarity: options.contextLock,
        nearRepeatSimilarity: options.nearRepeat,
      };
      if (Object.values(body).every((value) => value === undefined))
        throw new Failure('usage', 'Name a threshold to try, such as --relevance-min 0.3.');
      const { api, account } = await openAccount(options);
      print(options, await api.previewThresholds({ account, body }), ({ examined, items }) => {
        const rows = items.map(({ draftId, gate, similarity, from, to, text }) => [
          draftId,
          gate,
          similarity.toFixed(2),
          `${from} → ${to}`,
          excerpt(text),
        ]);
        return paragraphs(
          `${counted(rows.length, 'verdict')} would change in ${counted(examined, 'recent draft')}.`,
          rows.length > 0 && table([['DRAFT', 'GATE', 'SIMILARITY', 'VERDICT', 'TEXT'], ...rows]),
        );
      });
    });
}
