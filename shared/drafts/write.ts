import * as z from 'zod';
import type { ActiveAccount } from '../accounts/accounts.ts';
import type { Source } from '../contract/draft.ts';
import type { Seed } from '../contract/note.ts';
import { addressesTheModel } from '../gates/leak.ts';
import { blocks, isAboutWording, isCooldown } from '../gates/verdicts.ts';
import { prose } from '../meaning/words.ts';
import { unwrapOutput } from '../model-output/unwrap-output.ts';
import { getSeed, unusedSeeds } from '../notes/seeds.ts';
import type { Chat } from '../platform/chat.ts';
import { Problem } from '../platform/errors.ts';
import { lastOfEach, present } from '../platform/lists.ts';
import { jsonIn } from '../platform/prompt-text.ts';
import type { Search } from '../search/spaces.ts';
import { type Assignment, acceptable } from './assignment.ts';
import { gateDraft } from './checking.ts';
import { type Entry, gatherContext } from './context.ts';
import { extracts } from './extract.ts';
import { draftPrompt, rules } from './prompt.ts';
import type { StoredDraft } from './stored-draft.ts';

type Deps = Search & Chat;

const Written = z.object({ text: z.string() });

const sourcesOf = (entries: Entry[], seed?: Seed): Source[] =>
  lastOfEach(
    [...(seed ? [{ type: 'seed', id: seed.id } as const] : []), ...entries.map((entry) => entry.source)],
    ({ type, id }) => type + id,
  );

/** Our own words to the model: the rules, and the task without the material fenced in it. */
const instructionsFor = (assignment: Assignment) => [
  ...rules(assignment),
  draftPrompt(assignment).user.replace(/^<(\w+)>$[\s\S]*?^<\/\1>$/gm, ''),
];

const wordingFaults = (draft: StoredDraft) => blocks(draft.checks).filter(isAboutWording);

async function askModel({ chat }: Chat, assignment: Assignment, signal: AbortSignal, correction?: string) {
  const answer = await chat.ask({
    ...draftPrompt(assignment, correction),
    schema: Written,
    settings: assignment.account.settings,
    signal,
  });
  if ('problem' in answer) return { problem: `The answer could not be used: ${answer.problem}.` };
  // Unwrapped first, since JSON inside a model's reasoning is not its answer.
  const said = answer.text.startsWith('{') ? answer.text : unwrapOutput(answer.text);
  return acceptable(assignment, jsonIn(said, Written)?.text ?? said);
}

/** At most three calls: one more for an unusable answer, and one more for a text that a gate blocks. */
async function byModel(deps: Deps, assignment: Assignment, signal: AbortSignal): Promise<StoredDraft> {
  const { account, draft, context, seed } = assignment;
  const { voice, persona, audience, product } = account;
  const material = present([
    ...context.map((entry) => entry.text),
    seed?.text,
    draft.brief.topic,
    voice,
    persona,
    audience,
    product?.name,
    product?.description,
    product?.link,
  ]);
  const sources = sourcesOf(addressesTheModel(draft.target?.text ?? '') ? [] : context, seed);
  const gated = (text: string) =>
    gateDraft(
      deps,
      account,
      {
        ...draft,
        text,
        sources,
        origin: 'model',
        generation: { text, material, instructions: instructionsFor(assignment) },
      },
      signal,
    );

  let answer = await askModel(deps, assignment, signal);
  if ('problem' in answer) answer = await askModel(deps, assignment, signal, answer.problem);
  if ('problem' in answer)
    throw new Problem(502, 'model_output_unusable', `The model gave nothing usable, twice. ${answer.problem}`);

  const first = await gated(answer.text);
  const faults = wordingFaults(first).map((check) => check.reason);
  if (faults.length === 0) return first;
  const again = await askModel(deps, assignment, signal, faults.join(' ')).catch((error) => {
    deps.log.warn('The rewrite failed, so the blocked draft stands', { draftId: draft.id, error });
  });
  return again && 'text' in again ? gated(again.text) : first;
}

async function byExtraction(
  deps: Deps,
  assignment: Assignment,
  subject: string | undefined,
  signal: AbortSignal,
): Promise<StoredDraft> {
  const { account, seed } = assignment;
  let { draft } = assignment;
  for (const { text, entry } of (await extracts(deps.embedder, assignment, subject)).slice(0, 3)) {
    // The user's own sentences need no grounding, but a post that asks for the notes must not get them unnoticed.
    const generation = { text, material: [text], instructions: [] };
    draft = await gateDraft(
      deps,
      account,
      { ...draft, text, sources: sourcesOf(present([entry]), seed), origin: 'extractive', generation },
      signal,
    );
    if (wordingFaults(draft).length === 0) break;
  }
  return draft;
}

async function seedFor(deps: Deps, { accountId, kind, brief }: StoredDraft): Promise<Seed | undefined> {
  if (brief.seedId) return getSeed(deps, accountId, brief.seedId);
  // Extraction has to start somewhere; a model is given the account's topics instead.
  if (kind === 'reply' || brief.topic || (await deps.chat.isConfigured())) return undefined;
  const best = await unusedSeeds(deps, accountId, 10);
  return best[Math.floor(deps.random() * best.length)];
}

/** Writes a draft's text and runs the gates on it. Nothing is stored. */
export async function writeDraft(
  deps: Deps,
  account: ActiveAccount,
  blank: StoredDraft,
  signal: AbortSignal,
): Promise<StoredDraft> {
  const hasModel = await deps.chat.isConfigured();
  if (blank.target) {
    const screened = await gateDraft(deps, account, { ...blank, origin: hasModel ? 'model' : 'extractive' }, signal);
    // A cooldown will end, so that reply is still worth writing.
    if (!blocks(screened.checks).every(isCooldown)) return screened;
  }
  const seed = await seedFor(deps, blank);
  const draft = { ...blank, brief: { ...blank.brief, seedId: seed?.id } };
  const subject = draft.brief.topic ?? (draft.target ? prose(draft.target.text) || draft.target.text : seed?.text);
  const assignment = { account, draft, seed, context: await gatherContext(deps, account, subject) };
  return hasModel ? byModel(deps, assignment, signal) : byExtraction(deps, assignment, subject, signal);
}
