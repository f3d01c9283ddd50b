import type { Post } from '../contract/feed.ts';
import { words } from '../meaning/words.ts';
import type { Filters } from './options.ts';
import { isRoot, languageOf, plainAuthor, UNKNOWN_LANGUAGE } from './post-facts.ts';

const spaced = (text: string) => ` ${words(text).join(' ').replace(/'s\b/g, '')} `;
const plain = (text: string) => text.normalize('NFKC').replaceAll('\uFE0F', '');

/** Whole words in their order, whatever the case. What has no letters, such as an emoji, matches anywhere. */
function muting(phrases: readonly string[]): (text: string) => boolean {
  if (phrases.length === 0) return () => false;
  const sought = phrases.map((phrase) => spaced(phrase).replace(/^ {2}$/, () => plain(phrase) || phrase));
  return (text) => {
    const forms = [spaced(text), plain(text)];
    return sought.some((phrase) => forms.some((form) => form.includes(phrase)));
  };
}

/** The filters that need only the post and the language detected in it. */
export function allowedBy(filters: Filters): (post: Post, detected?: string) => boolean {
  const { authors, rootsOnly, since = 0, languages } = filters;
  const isMuted = muting(filters.mutedWords);
  return (post, detected) =>
    !authors.has(plainAuthor(post.authorId)) &&
    (!rootsOnly || isRoot(post)) &&
    Date.parse(post.timestamp) >= since &&
    (languages.length === 0 || [...languages, UNKNOWN_LANGUAGE].includes(languageOf(post, detected))) &&
    !isMuted(`${post.text}\n${post.mediaDescription ?? ''}`);
}

// Pinecone's limit for one list.
const MAX_LISTED = 10_000;

/** The filters as far as the index can apply them. It only narrows the search: the table has the last word. */
export function indexFilter(filters: Filters, more: { without?: string[]; having?: string[] } = {}) {
  const { authors, rootsOnly, since, languages } = filters;
  const { without = [], having = [] } = more;
  const clauses = [
    rootsOnly && { isRoot: true },
    authors.size > 0 && { author: { $nin: [...authors] } },
    since !== undefined && { time: { $gte: since } },
    languages.length > 0 && { language: { $in: [...languages, UNKNOWN_LANGUAGE] } },
    without.length > 0 && { id: { $nin: without.slice(0, MAX_LISTED) } },
    ...having.map((term) => ({ terms: { $in: [term] } })),
  ].filter(Boolean);
  return clauses.length > 0 ? { $and: clauses } : undefined;
}
