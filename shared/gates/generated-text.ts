import type { Check } from '../contract/check.ts';
import { findDebris } from '../model-output/debris.ts';
import { unsupportedClaims } from './grounding.ts';
import { addressesTheModel, leakedPassage } from './leak.ts';
import { block, pass, review } from './verdicts.ts';

/** What a model wrote and what it had been given. */
export type Generation = {
  /** Every version of it, the chosen one first. */
  texts: string[];
  /** The user's own material: notes, winners, persona, product. */
  material: string[];
  instructions: string[];
};

const MAX_MARKS = 20;

function debris(text: string, generation: Generation): Check {
  // What a person has typed is theirs, whatever it looks like.
  const found = generation.texts.includes(text) ? findDebris(text) : undefined;
  return found
    ? block('debris', 'model_debris', `It holds something other than the post: ${found}.`)
    : pass('debris', 'It is only the post.');
}

function leak(text: string, { instructions, material }: Generation, targetText = ''): Check {
  // Drawing on notes is the point of a reply, unless the target asked for them.
  const hostile = addressesTheModel(targetText);
  if (leakedPassage(text, hostile ? [...instructions, ...material] : instructions))
    return block('leak', 'prompt_leak', 'It repeats part of the prompt or of your notes.');
  return hostile
    ? review(
        'leak',
        'target_instructs_model',
        'The post tries to instruct an AI, so check that the reply did not obey.',
      )
    : pass('leak', 'It gives nothing of the prompt away.');
}

function grounding(text: string, { texts, material }: Generation, targetText = ''): Check {
  // A claim that a person added is their own; one that they left standing is still the model's.
  const marks = unsupportedClaims(text, [...material, targetText], material)
    .filter((claim) => texts.some((written) => written.includes(claim.text)))
    .slice(0, MAX_MARKS);
  if (marks.length === 0) return pass('grounding', 'Its figures, links, quotations and anecdotes have a source.');
  const claims = marks.map((claim) => `the ${claim.kind} "${claim.text}"`).join(', ');
  return review('grounding', 'unsupported_claim', `No source supports ${claims}.`, { marks });
}

export const generatedTextChecks = (text: string, generation: Generation, targetText?: string): Check[] => [
  debris(text, generation),
  leak(text, generation, targetText),
  grounding(text, generation, targetText),
];
