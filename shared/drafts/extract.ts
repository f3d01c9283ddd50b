import { sentences } from '../meaning/sentences.ts';
import { terms } from '../meaning/words.ts';
import { cosine, type Embedder } from '../platform/embedder.ts';
import { Problem } from '../platform/errors.ts';
import { oneLine } from '../platform/prompt-text.ts';
import { type Assignment, acceptable } from './assignment.ts';
import type { Entry } from './context.ts';

export type Extract = { text: string; entry?: Entry };

const RUN = 3;
// A shorter sentence rarely stands without the one before it.
const MIN_TERMS = 4;

/** Each sentence of the note passages with those that follow it, as far as the rules of writing allow. */
function runs(assignment: Assignment): (Extract & { opening: string })[] {
  return assignment.context
    .filter(({ source }) => source.type === 'note')
    .flatMap((entry) =>
      entry.text.split(/\n{2,}/).flatMap((paragraph) =>
        sentences(paragraph)
          .map(oneLine)
          .flatMap((opening, i, all) => {
            if (terms(opening).length < MIN_TERMS) return [];
            const tries = Array.from({ length: RUN }, (_, less) =>
              acceptable(assignment, all.slice(i, i + RUN - less).join(' ')),
            );
            const fit = tries.find((result) => 'text' in result);
            return fit ? [{ text: fit.text, opening, entry }] : [];
          }),
      ),
    );
}

/** With no chat model, a draft is the user's own sentences. Best first, and never none. */
export async function extracts(
  embedder: Embedder,
  assignment: Assignment,
  subject: string | undefined,
): Promise<Extract[]> {
  const { seed } = assignment;
  const found = runs(assignment);
  if (seed) {
    const alone = acceptable(assignment, seed.text);
    const options = [
      ...found.filter(({ text }) => text.startsWith(seed.text)).slice(0, 1),
      ...('text' in alone ? [alone] : []),
    ];
    if (options.length > 0) return options;
  }
  if (found.length === 0) {
    const detail =
      'No chat model is set up, and no note is close enough to draft from. Add a note on this, give "text", or set up a chat model';
    throw new Problem(422, 'nothing_to_draft_from', detail);
  }
  if (!subject) return found;
  const [wanted = [], ...vectors] = await embedder.embed([
    subject,
    ...found.flatMap(({ opening, text }) => [opening, text]),
  ]);
  const fit = (i: number) => cosine(wanted, vectors[2 * i] ?? []) + cosine(wanted, vectors[2 * i + 1] ?? []);
  return found.map((extract, i) => ({ ...extract, fit: fit(i) })).sort((a, b) => b.fit - a.fit);
}
