import type { Rules } from './rules.ts';
import { sandboxRules } from './sandbox.ts';

export const mastodonRules: Rules = { ...sandboxRules };
