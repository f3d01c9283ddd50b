/** A reason not to start that the user can act on. Commands print the message alone, without a stack. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}
