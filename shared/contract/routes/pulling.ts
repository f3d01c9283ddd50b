import type { Route } from './route.ts';

export const pullingRoutes = {} as const satisfies Record<string, Route>;
