import { ApiError } from '../../../shared/contract/client.ts';
import { Failure } from '../../failure.ts';

/** Only `failed` makes a deployment unhealthy. What a person chose, such as a pause, is a `warning`. */
export type Verdict =
  | { result: 'ok' | 'skipped'; detail: string; fix?: undefined }
  | { result: 'warning' | 'failed'; detail: string; fix: string };

/** `subject` is the account, for a check that each account gets. */
export type Finding = { check: string; subject?: string } & Verdict;

export const ok = (detail: string): Verdict => ({ result: 'ok', detail });
export const skipped = (detail: string): Verdict => ({ result: 'skipped', detail });
export const warning = (detail: string, fix: string): Verdict => ({ result: 'warning', detail, fix });
export const failed = (detail: string, fix: string): Verdict => ({ result: 'failed', detail, fix });

export const skipAll = (checks: readonly string[], why: string): Finding[] =>
  checks.map((check) => ({ check, ...skipped(why) }));

/** Rethrows what is a fault of our own. */
export function reasonOf(error: unknown): string {
  if (error instanceof ApiError) return `${error.message} (${error.code}).`;
  if (error instanceof Failure) return error.message;
  throw error;
}

/** A check that throws has failed, and `fix` is what to do then. */
export async function finding(check: string, fix: string, run: () => Promise<Verdict>): Promise<Finding> {
  return { check, ...(await run().catch((error) => failed(reasonOf(error), fix))) };
}
