import type { Command } from '@commander-js/extra-typings';
import { Name } from '../../shared/contract/fields.ts';
import { valid } from '../arguments.ts';
import { group } from '../command.ts';
import { connect, openAccount } from '../connection.ts';

export function addMcp(program: Command): void {
  // Without --json: standard output carries the protocol alone.
  group(program, 'mcp', 'Serve an assistant tools to research and draft, over MCP on stdio', ['mcp --account mara'])
    .option('-a, --account <id>', 'the account (default: the saved one, or the only one)', valid(Name))
    .action(async (options) => {
      const { account } = await openAccount(options);
      // No other command waits for the SDK to load.
      const { serve } = await import('../mcp/server.ts');
      await serve(await connect(), account);
    });
}
