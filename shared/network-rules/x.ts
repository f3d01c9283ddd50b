import type { Rules } from './rules.ts';
import { sandboxRules } from './sandbox.ts';

export const xRules: Rules = { ...sandboxRules };
