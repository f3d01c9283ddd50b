import * as z from 'zod';
import { autopilotSettings } from './settings/autopilot.ts';
import { budgetSettings } from './settings/budget.ts';
import { feedSettings } from './settings/feed.ts';
import { gateSettings } from './settings/gates.ts';
import { noteSettings } from './settings/notes.ts';
import { publishingSettings } from './settings/publishing.ts';
import { pullingSettings } from './settings/pulling.ts';
import { schedulingSettings } from './settings/scheduling.ts';
import { winnerSettings } from './settings/winners.ts';
import { writingSettings } from './settings/writing.ts';

const Settings = z.strictObject({
  ...gateSettings,
  ...publishingSettings,
  ...writingSettings,
  ...noteSettings,
  ...winnerSettings,
  ...feedSettings,
  ...autopilotSettings,
  ...schedulingSettings,
  ...pullingSettings,
  ...budgetSettings,
});
export type Settings = z.output<typeof Settings>;

export const defaultSettings = Settings.parse({});

type Overrides = { [Name in keyof Settings]: z.ZodOptional<ReturnType<(typeof Settings.shape)[Name]['unwrap']>> };

/** What an account changes. No default is filled in, since the deployment may have another. */
export const SettingOverrides = z.strictObject(
  Object.fromEntries(
    Object.entries(Settings.shape).map(([name, schema]) => [name, schema.unwrap().optional()]),
  ) as Overrides,
);
export type SettingOverrides = z.output<typeof SettingOverrides>;

const conventionalVariables: Partial<Record<keyof Settings, string>> = {
  contextLockMinSimilarity: 'CONTEXT_LOCK_MIN_SIMILARITY',
  relevanceMinSimilarity: 'SEMANTIC_GATE_MIN_SIMILARITY',
  rootCooldownHours: 'REPLY_ROOT_TWEET_COOLDOWN_HOURS',
  authorCooldownHours: 'REPLY_AUTHOR_COOLDOWN_HOURS',
  maxRepliesPerHour: 'MAX_REPLIES_PER_HOUR',
  chatModel: 'CHAT_MODEL',
};

/** Each setting with its environment variable: `dryRun` is `QUILLGATE_DRY_RUN`. */
export const settingVariables = Settings.keyof().options.map((name) => ({
  name,
  variable: conventionalVariables[name] ?? `QUILLGATE_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`,
}));

/** Reads what a query string or a variable spells as text into the type that its schema wants. */
export function fromText(schema: z.ZodType, value: string): unknown {
  if (schema.safeParse(value).success) return value;
  if (value === 'true' || value === 'false') return value === 'true';
  if (value === 'null') return null;
  const wantsNumber = schema.safeParse(value).error?.issues.some((issue) => issue.code === 'invalid_type');
  return wantsNumber && value.trim() !== '' && Number.isFinite(Number(value)) ? Number(value) : value;
}

/** The deployment's settings. Throws on a bad value, naming its variable. */
export function settingsFromEnv(env: Readonly<Record<string, string | undefined>>): Settings {
  const settings: Record<string, unknown> = {};
  for (const { name, variable } of settingVariables) {
    const value = env[variable];
    if (!value) continue;
    const schema = Settings.shape[name];
    const parsed = schema.safeParse(fromText(schema, value));
    if (!parsed.success) throw new Error(`${variable}=${value} is not valid: ${parsed.error.issues[0]?.message}`);
    settings[name] = parsed.data;
  }
  return Settings.parse(settings);
}
