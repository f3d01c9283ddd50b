import { Problem } from '../../../shared/platform/errors.ts';
import type { Log } from '../../../shared/platform/host.ts';
import { type HttpMiddleware, problemResponse } from './exchange.ts';

/** The one place where an error becomes a response. What is unexpected is logged, and not shown. */
export const problems = (log: Log): HttpMiddleware => ({
  onError(request) {
    const { error, event, context } = request;
    const problem =
      error instanceof Problem
        ? error
        : new Problem(
            500,
            'internal_error',
            `Something went wrong; the log has the details under ${context.awsRequestId}`,
          );
    if (problem.status >= 500) log.error('A request failed', { route: event.routeKey, error });
    event.problem = problem.code;
    request.response = problemResponse(problem);
  },
});
