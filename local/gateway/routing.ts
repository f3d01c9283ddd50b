import type { Route } from '../template/blueprint.ts';

export type Match = { route: Route; pathParameters: Record<string, string> };

function matchPath(pattern: string[], segments: string[]): Record<string, string> | undefined {
  const parameters: Record<string, string> = {};
  for (const [position, part] of pattern.entries()) {
    const [, name, greedy] = /^\{(.+?)(\+)?\}$/.exec(part) ?? [];
    const value = greedy ? segments.slice(position).join('/') : segments[position];
    if (name ? !value : value !== part) return undefined;
    if (name && value) parameters[name] = value;
    if (greedy) return parameters;
  }
  return pattern.length === segments.length ? parameters : undefined;
}

/** Sorts the most specific first: no greedy variable, then literals before variables, then a method before ANY. */
function specificity(method: string, pattern: string[]): string {
  const ranks = pattern.map((part) => (part.endsWith('+}') ? 2 : part.startsWith('{') ? 1 : 0));
  return `${ranks.includes(2) ? 1 : 0}${ranks.join('')}${method === 'ANY' ? 1 : 0}`;
}

/** Picks routes as an HTTP API does. The result throws a URIError on a path that cannot be decoded. */
export function createRouter(routes: Route[]): (method: string, rawPath: string) => Match | undefined {
  const fallback = routes.find(({ key }) => key === '$default');
  const candidates = routes
    .filter((route) => route !== fallback)
    .map((route) => {
      const [method = '', path = ''] = route.key.split(' ');
      const pattern = path.split('/');
      return { route, method, pattern, rank: specificity(method, pattern) };
    })
    .sort((a, b) => a.rank.localeCompare(b.rank));

  return (method, rawPath) => {
    const segments = rawPath.split('/').map(decodeURIComponent);
    for (const candidate of candidates) {
      if (candidate.method !== method && candidate.method !== 'ANY') continue;
      const pathParameters = matchPath(candidate.pattern, segments);
      if (pathParameters) return { route: candidate.route, pathParameters };
    }
    return fallback && { route: fallback, pathParameters: {} };
  };
}
