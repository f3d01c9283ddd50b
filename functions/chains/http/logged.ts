import type { APIGatewayProxyEventV2, Context } from 'aws-lambda';
import { Name } from '../../../shared/contract/fields.ts';
import { CORRELATION_HEADER } from '../../../shared/contract/messages.ts';
import type { Log } from '../../../shared/platform/host.ts';
import { stopwatch } from '../../../shared/platform/log.ts';
import type { HttpEvent, HttpResponse } from './exchange.ts';

/**
 * Gives each request one line, and its answer the correlation id. Not a middleware, since those are skipped when an
 * earlier one answers. The path and the query stay out: they can hold a file's name or a topic.
 */
export const logged =
  (log: Log, chain: (event: HttpEvent, context: Context) => Promise<HttpResponse>) =>
  async (given: APIGatewayProxyEventV2, context: Context): Promise<HttpResponse> => {
    const event = given as HttpEvent;
    const elapsed = stopwatch();
    const response = await chain(event, context);
    log.info('A request was answered', {
      event: 'request',
      route: event.routeKey,
      status: response.statusCode,
      code: event.problem,
      durationMs: elapsed(),
      // Only a known caller chooses anything that is logged.
      accountId: event.caller && Name.safeParse(event.pathParameters?.account).data,
      callerId: event.caller?.id,
    });
    return { ...response, headers: { ...response.headers, [CORRELATION_HEADER]: context.awsRequestId } };
  };
