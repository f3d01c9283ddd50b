import type { ActiveAccount } from '../accounts/accounts.ts';
import type { FeedQuery } from '../contract/feed.ts';
import { HOUR } from '../platform/durations.ts';
import { plainAuthor, primaryLanguage } from './post-facts.ts';

/** The refinements in force. Under `plain` and `classic` only those that the request names are on. */
export function refinementsOf({ settings }: ActiveAccount, query: FeedQuery) {
  const ranking = query.ranking ?? settings.feedRanking;
  const full = ranking === 'full';
  return {
    joined: ranking === 'classic',
    expansion: query.expansion ?? (full && settings.feedExpansion),
    company: query.company ?? (full && settings.feedCompany),
    exactWords: query.exactWords ?? (full && settings.feedExactWords),
    floor: query.floor ?? (full && settings.feedFloor),
    recency: query.recency ?? (full && settings.feedRecency),
    halfLife: (query.halfLifeHours ?? settings.feedHalfLifeHours) * HOUR,
    authorVariety: query.authorVariety ?? (full && settings.feedAuthorVariety),
    collapse: query.collapse ?? (full && settings.feedCollapse),
    confidence: query.confidence ?? (full && settings.feedConfidence),
  };
}
export type Refinements = ReturnType<typeof refinementsOf>;

/** The filters in force, which are the same in every mode. */
export function filtersOf(account: ActiveAccount, query: FeedQuery, now: number) {
  const { settings } = account;
  const {
    hideSeen = settings.feedHideSeen,
    hideAnswered = settings.feedHideAnswered,
    hideOwn = settings.feedHideOwn,
    hideMuted = settings.feedHideMuted,
    rootsOnly = settings.feedRootsOnly,
    maxAgeHours = settings.feedMaxAgeHours,
    languages = account.languages,
  } = query;
  const authors = [
    ...(hideOwn ? account.authorIds : []),
    ...(hideMuted ? [...account.mutedAuthors, ...account.neverAnswer] : []),
  ];
  return {
    hideSeen,
    hideAnswered,
    rootsOnly,
    authors: new Set(authors.map(plainAuthor)),
    mutedWords: hideMuted ? account.mutedWords : [],
    since: maxAgeHours === null ? undefined : now - maxAgeHours * HOUR,
    languages: languages.map(primaryLanguage),
  };
}
export type Filters = ReturnType<typeof filtersOf>;
