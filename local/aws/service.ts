export type Input = Record<string, unknown>;
export type Permission = { action: string; resource: string };

/** One AWS service, as far as the functions use it. */
export type Service = {
  /** What IAM would check for this call. Throws for an operation that is not emulated. */
  permissionsFor(operation: string, input: Input): Permission[];
  /** `hostname` is the name by which the caller reached the endpoint. */
  call(operation: string, input: Input, hostname: string): Promise<unknown>;
};

/** An answer in the error shape of AWS's JSON protocols. The SDK turns `type` into the error's name. */
export class AwsError extends Error {
  override readonly name = 'AwsError';
  readonly type: string;
  readonly fields: Input;

  constructor(type: string, message: string, fields: Input = {}) {
    super(message);
    this.type = type;
    this.fields = fields;
  }
}

export const notEmulated = (operation: string) =>
  new AwsError('UnknownOperationException', `The local runtime does not emulate ${operation}.`);
