import { accountRoutes } from './routes/accounts.ts';
import { agentRoutes } from './routes/agents.ts';
import { alertRoutes } from './routes/alerts.ts';
import { connectionRoutes } from './routes/connections.ts';
import { dataRoutes } from './routes/data.ts';
import { draftRoutes } from './routes/drafts.ts';
import { feedRoutes } from './routes/feed.ts';
import { imageRoutes } from './routes/images.ts';
import { noteRoutes } from './routes/notes.ts';
import { pullingRoutes } from './routes/pulling.ts';
import { tokenRoutes } from './routes/tokens.ts';
import { winnerRoutes } from './routes/winners.ts';

/** The one table from which come the gateway's routes, request validation and the typed client. */
export const routes = {
  ...accountRoutes,
  ...tokenRoutes,
  ...dataRoutes,
  ...noteRoutes,
  ...winnerRoutes,
  ...feedRoutes,
  ...agentRoutes,
  ...draftRoutes,
  ...imageRoutes,
  ...alertRoutes,
  ...pullingRoutes,
  ...connectionRoutes,
};

export type Routes = typeof routes;
export type RouteName = keyof Routes;

/** `{ account: string, id: string }` for a path that names those two. */
export type PathParams<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & PathParams<Rest>
  : unknown;
