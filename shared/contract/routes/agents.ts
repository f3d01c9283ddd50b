import { Decision, DecisionInput } from '../agent.ts';
import { ACCOUNT, type Route } from './route.ts';

export const agentRoutes = {
  decide: {
    method: 'POST',
    path: `${ACCOUNT}/decisions`,
    summary: 'Have an agent read a feed and say what it would do',
    scope: 'write',
    function: 'run-agent',
    body: DecisionInput,
    output: Decision,
  },
} as const satisfies Record<string, Route>;
