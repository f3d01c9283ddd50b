import type { Check } from '../contract/check.ts';
import type { Kind } from '../contract/winner.ts';
import { prose, words } from '../meaning/words.ts';
import { sha256 } from '../platform/ids.ts';
import { oneLine, shortened } from '../platform/prompt-text.ts';
import { pass, review, rounded } from './verdicts.ts';

export type EarlierPost = { id: string; text: string };

const COURTESY =
  /\b(thanks?|thx|cheers|congrat\w*|welcome|appreciated?|agreed?|well (done|said|deserved)|good (luck|morning|night|point)|happy (birthday|to help)|glad|my pleasure|no (problem|worries)|sorry)\b/;

/** Thanks and the like, which anyone says more than once. In other languages only brevity shows it. */
export function isCourtesy(kind: Kind, text: string): boolean {
  const said = words(prose(text));
  if (/https?:|www\./i.test(text)) return false;
  return (said.length <= 6 && COURTESY.test(said.join(' '))) || (kind === 'reply' && said.length <= 3);
}

// Invisible characters, and the handles that a reply opens with, do not make a text another one.
const normalised = (text: string) =>
  words(text.replace(/\p{Default_Ignorable_Code_Point}/gu, '').replace(/^(?:\s*@\S+)+/, ''));

/** The same for texts that differ only in case, spacing, punctuation or emoji. */
export const textHash = (text: string) => sha256(normalised(text).join(' ') || text);

function trigrams(text: string): Set<string> {
  const letters = ` ${normalised(prose(text)).join(' ')} `;
  return new Set(Array.from({ length: Math.max(0, letters.length - 2) }, (_, i) => letters.slice(i, i + 3)));
}

/** Dice's coefficient over letter trigrams, which forgives inflection and word order in any script. */
function wordingSimilarity(a: Set<string>, b: Set<string>): number {
  return (2 * a.intersection(b).size) / (a.size + b.size || 1);
}

export function nearRepeat(text: string, earlier: readonly EarlierPost[], threshold: number): Check {
  const own = trigrams(text);
  const [nearest] = earlier
    .map((post) => ({ post, similarity: rounded(wordingSimilarity(own, trigrams(post.text))) }))
    .sort((a, b) => b.similarity - a.similarity || a.post.id.localeCompare(b.post.id));
  if (!nearest) return pass('near_repeat', 'There is no earlier post to repeat.');
  const { post, similarity } = nearest;
  if (similarity < threshold) return pass('near_repeat', 'It differs from earlier posts.', { figures: { similarity } });
  const reason = `It nearly repeats an earlier post: "${shortened(oneLine(post.text), 120)}"`;
  return review('near_repeat', 'near_repeat', reason, { about: post.id, figures: { similarity } });
}
