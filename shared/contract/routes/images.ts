import type { Route } from './route.ts';

export const imageRoutes = {} as const satisfies Record<string, Route>;
