import type { Command } from '@commander-js/extra-typings';
import { command, group } from '../command.ts';
import { connect } from '../connection.ts';
import { print } from '../output.ts';

export function addIndex(program: Command): void {
  const index = group(program, 'index', 'Look after the vector index', ['index rebuild']);

  command(index, 'rebuild', "Embed every account's data again with the configured model", ['index rebuild']).action(
    async (options) => {
      const { api } = await connect();
      const started = await api.rebuildIndex({});
      print(options, started, ({ model }) => `Rebuilding with ${model}. Follow it with "quillgate status --wait".`);
    },
  );
}
