import type { Client } from '../../shared/contract/client.ts';
import { defaultSettings } from '../../shared/contract/settings.ts';
import type { Plan } from './plan.ts';

/** OpenAI's list prices in December 2026, in dollars for a million tokens. */
const PRICES = new Map([
  ['gpt-6.2-astra', { input: 8, output: 40 }],
  ['gpt-6.2-sol', { input: 2, output: 10 }],
  ['gpt-6.1-terra', { input: 1, output: 5 }],
  ['gpt-6-luna', { input: 0.1, output: 0.5 }],
  ['text-embedding-3-small', { input: 0.02, output: 0 }],
]);

/** The usual rule for English, and nearer the mark for other scripts than counting characters. */
const BYTES_PER_TOKEN = 4;
// These three follow the prompt in shared/notes/hooks.ts.
const EXCERPT_CHARACTERS = 6_000;
const INSTRUCTION_TOKENS = 250;
const TOKENS_PER_HOOK = 50;

/** `dollars` is left out where the model's price is not known. */
type Use = { model: string; tokens: number; dollars?: number };

export type Cost = {
  notes: number;
  embedding: Use;
  /** Left out when seeds are extracted, which calls no model. `days` is left out while the limit is 0. */
  writing?: Use & { dailyLimit: number; isOwnLimit: boolean; days?: number };
};

function use(model: string, input: number, output = 0): Use {
  const price = PRICES.get(model);
  const dollars = price && Number(((input * price.input + output * price.output) / 1e6).toFixed(4));
  return { model, tokens: Math.round(input + output), dollars };
}

export async function estimateCost(api: Client, account: string, fresh: Plan['fresh']): Promise<Cost> {
  const [{ writer, embedder }, { settings }] = await Promise.all([
    api.getStatus({ account }),
    api.getAccount({ account }),
  ]);
  const notes = fresh.length;
  const tokensUpTo = (length: number) =>
    fresh.reduce((sum, { characters, bytes }) => sum + bytes * Math.min(1, length / characters), 0) / BYTES_PER_TOKEN;
  const hookTokens = notes * TOKENS_PER_HOOK * (settings.maxHooks ?? defaultSettings.maxHooks);
  const embedding = use(embedder.model, tokensUpTo(Number.POSITIVE_INFINITY) + hookTokens);
  if (writer === 'extractive') return { notes, embedding };

  const dailyLimit = settings.dailyNoteLimit ?? defaultSettings.dailyNoteLimit;
  const writing = {
    ...use(writer, tokensUpTo(EXCERPT_CHARACTERS) + notes * INSTRUCTION_TOKENS, hookTokens),
    dailyLimit,
    isOwnLimit: settings.dailyNoteLimit !== undefined,
    days: dailyLimit > 0 ? Math.ceil(notes / dailyLimit) : undefined,
  };
  return { notes, embedding, writing };
}
