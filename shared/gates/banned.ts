import type { ActiveAccount } from '../accounts/accounts.ts';
import type { Check } from '../contract/check.ts';
import { meaningFloor } from '../meaning/calibration.ts';
import { terms, words } from '../meaning/words.ts';
import { cosine, type Embedder } from '../platform/embedder.ts';
import { block, pass, review } from './verdicts.ts';

const spaced = (text: string) => ` ${words(text.replace(/\p{Default_Ignorable_Code_Point}/gu, '')).join(' ')} `;

/** As whole words, whatever the case and punctuation. A phrase without words, such as an emoji, is matched as it is. */
const says = (text: string, phrase: string) =>
  spaced(phrase).trim() ? spaced(text).includes(spaced(phrase)) : text.includes(phrase);

/** A phrase, or a topic by name, blocks. A topic that is only near in meaning is for a person to judge. */
export async function banned(
  embedder: Embedder,
  { bannedPhrases, bannedTopics }: ActiveAccount,
  text: string,
): Promise<Check> {
  const phrase = bannedPhrases.find((candidate) => says(text, candidate));
  if (phrase) return block('banned', 'banned_phrase', `It says "${phrase}", which the account has banned.`);

  const used = new Set(terms(text));
  const named = bannedTopics.find(
    (topic) => says(text, topic) || (terms(topic).length > 0 && terms(topic).every((term) => used.has(term))),
  );
  if (named) return block('banned', 'banned_topic', `It names "${named}", a topic that the account has banned.`);

  if (bannedTopics.length > 0 && embedder.semantic) {
    const [own = [], ...topics] = await embedder.embed([text, ...bannedTopics]);
    for (const [i, topic] of topics.entries())
      if (cosine(own, topic) >= (await meaningFloor(embedder, topic)))
        return review('banned', 'near_banned_topic', `It may be about "${bannedTopics[i]}", a banned topic.`, {
          about: bannedTopics[i],
        });
  }
  return pass('banned', 'It has no banned phrase or topic.');
}
