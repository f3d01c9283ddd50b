#!/usr/bin/env node
import { CommanderError } from '@commander-js/extra-typings';
import { asFailure, exits } from './failure.ts';
import { tell } from './output.ts';
import { createProgram } from './program.ts';

// A reader such as `head` may leave before the end.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await createProgram().parseAsync();
} catch (error) {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) process.exitCode = error.exitCode && exits.usage.code;
  else {
    const { kind, message } = asFailure(error);
    tell(message);
    process.exitCode = exits[kind].code;
  }
}
