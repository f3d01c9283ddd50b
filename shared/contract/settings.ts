import * as z from 'zod';
import { decimal, Phrase } from './fields.ts';

export const FeedMode = z.enum(['preference', 'random', 'hybrid']);
export const FeedSize = z.int().min(1).max(20);
export const Share = decimal(0, 1);

/** Reservations are kept this long, so no cooldown can be longer. */
export const MAX_COOLDOWN_HOURS = 24 * 30;

const Hours = decimal(0, MAX_COOLDOWN_HOURS);
const Weight = decimal(0, 1_000);
const whole = (min: number, max: number) => z.int().min(min).max(max);

const Settings = z.strictObject({
  // Gates
  contextLockMinSimilarity: Share,
  contextLockMeaning: z.boolean(),
  relevanceGate: z.boolean(),
  relevanceMinSimilarity: Share,
  relevancePassSimilarity: Share,
  relevanceJudge: z.boolean(),
  relevanceOverride: z.boolean(),
  rootCooldownHours: Hours,
  authorCooldownHours: Hours,
  maxRepliesPerHour: whole(0, 500),
  exemptMentions: z.boolean(),
  maxTargetAgeHours: decimal(0.1, 1e6),
  nearRepeatSimilarity: Share,
  // Publishing
  dryRun: z.boolean(),
  autoApprove: z.boolean(),
  catchUpMinutes: decimal(0, 1_440),
  sandboxMaxLength: whole(20, 10_000),
  // Writing
  chatModel: Phrase,
  temperature: decimal(0, 2),
  maxOutputTokens: whole(16, 32_000),
  reasoningTokens: whole(0, 100_000),
  samplingSeed: z.int32().nullable(),
  maxReplySentences: whole(1, 20),
  maxContextLength: whole(0, 20_000),
  // Notes
  dailyNoteLimit: whole(0, 1e6),
  noteAttempts: whole(1, 20),
  maxHooks: whole(1, 10),
  maxHookLength: whole(40, 1_000),
  seedWeight: Share,
  // Winners
  scoring: z.enum(['rank', 'max']),
  likeWeight: Weight,
  replyWeight: Weight,
  repostWeight: Weight,
  minImpressions: whole(1, 1e9),
  halfLifeDays: decimal(0.1, 36_500),
  maxDecayDays: decimal(0, 36_500),
  minEngagementScore: Share,
  maxWinners: whole(1, 20),
  previewLength: whole(20, 1_000),
  // Feed
  feedMode: FeedMode,
  feedSize: FeedSize,
  randomShare: Share,
});
export type Settings = z.output<typeof Settings>;

/** What an account, or the deployment's environment, changes. */
export const SettingOverrides = Settings.partial();
export type SettingOverrides = z.output<typeof SettingOverrides>;

export const defaultSettings: Settings = {
  contextLockMinSimilarity: 0.8,
  contextLockMeaning: true,
  relevanceGate: true,
  relevanceMinSimilarity: 0.15,
  relevancePassSimilarity: 0.5,
  relevanceJudge: false,
  relevanceOverride: true,
  rootCooldownHours: 24,
  authorCooldownHours: 12,
  maxRepliesPerHour: 4,
  exemptMentions: true,
  maxTargetAgeHours: 168,
  nearRepeatSimilarity: 0.8,
  dryRun: false,
  autoApprove: false,
  catchUpMinutes: 10,
  sandboxMaxLength: 280,
  chatModel: 'gpt-6.1-terra',
  temperature: 0.7,
  maxOutputTokens: 512,
  reasoningTokens: 2_048,
  samplingSeed: null,
  maxReplySentences: 3,
  maxContextLength: 2_000,
  dailyNoteLimit: 1_000,
  noteAttempts: 5,
  maxHooks: 3,
  maxHookLength: 200,
  seedWeight: 0.5,
  scoring: 'rank',
  likeWeight: 3,
  replyWeight: 5,
  repostWeight: 4,
  minImpressions: 1_000,
  halfLifeDays: 14,
  maxDecayDays: 56,
  minEngagementScore: 0.1,
  maxWinners: 5,
  previewLength: 120,
  feedMode: 'preference',
  feedSize: 5,
  randomShare: 0.3,
};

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
  const settings: Record<string, unknown> = { ...defaultSettings };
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
