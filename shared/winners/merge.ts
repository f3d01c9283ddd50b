import type { PastPost } from '../contract/winner.ts';

const COUNTS = ['likes', 'reposts', 'replies', 'impressions'] as const;

const LINK = /\b(?:https?:\/\/|pic\.(?:twitter|x)\.com\/)\S*/gi;
const SHORT_LINK = /\b(?:https?:\/\/t\.co|pic\.(?:twitter|x)\.com)\/|\bhttps?:\/\/\S*(?:…|\.\.\.)/gi;
// X ends a text that it cut with an ellipsis and then a link to the whole.
const CUT_MARK = /(?:…|\.\.\.)(?:\s*https?:\/\/\S*)?$/;

const wording = (text: string) => text.replace(LINK, ' ').replace(/\s+/g, ' ').trim();
const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
const fullLinks = (text: string) => count(text, LINK) - count(text, SHORT_LINK);

/** Whether `text` says less than `other` only because an export cut it off or shortened its links. */
function isLesserForm(text: string, other: string): boolean {
  const [own, whole] = [wording(text), wording(other)];
  if (own !== whole) return whole.startsWith(wording(text.replace(CUT_MARK, ''))) && !isCutFrom(other, own);
  return fullLinks(text) < fullLinks(other) || (text !== other && other.startsWith(text));
}

const isCutFrom = (text: string, whole: string) =>
  CUT_MARK.test(text) && whole.startsWith(wording(text.replace(CUT_MARK, '')));

/** What two records of one post say together. Merging the same record again changes nothing. */
export function mergedPost(known: PastPost | undefined, given: PastPost): PastPost {
  if (!known) return given;
  // A measurement that arrives late only fills gaps.
  const isStale = Boolean(given.measuredAt && known.measuredAt && given.measuredAt < known.measuredAt);
  const [older, newer] = isStale ? [given, known] : [known, given];
  const post: PastPost = {
    id: known.id,
    text: isLesserForm(given.text, known.text) ? known.text : given.text,
    createdAt: given.createdAt,
    // Many exports cannot tell a reply, and say "post" of everything.
    kind: known.kind === 'reply' ? 'reply' : given.kind,
  };
  for (const name of COUNTS) {
    const value = newer[name] ?? older[name];
    if (value !== undefined) post[name] = value;
  }
  const sameCounts = COUNTS.every((name) => post[name] === known[name]);
  const measuredAt = newer.measuredAt ?? (sameCounts ? known.measuredAt : undefined);
  return measuredAt ? { ...post, measuredAt } : post;
}

export const isSamePost = (a: PastPost, b: PastPost) =>
  (['text', 'createdAt', 'kind', 'measuredAt', ...COUNTS] as const).every((name) => a[name] === b[name]);
