import type { Kind, Winner } from '../../../../shared/contract/winner.ts';

export type Noun = readonly [one: string, many: string];

export const nouns: Record<Kind, Noun> = { post: ['post', 'posts'], reply: ['reply', 'replies'] };

/** A share, 0..1, as a CSS length. */
export const percent = (share: number) => `${100 * share}%`;

export const figure = (value: number) => value.toLocaleString(undefined, { maximumFractionDigits: value < 10 ? 1 : 0 });

export const formatNames: Record<string, string> = {
  list: 'List',
  most_people_think_x: '“Most people think”',
  contrarian_take: 'Contrarian take',
  before_after: 'Before and after',
  question: 'Question',
  tip: 'Tip',
  storytelling: 'Story or other',
  ask_question: 'Asks a question',
  share_experience: 'Shares experience',
  add_data: 'Adds data',
  respectful_disagree: 'Disagrees',
  agree_and_expand: 'Agrees or other',
} satisfies Record<Winner['archetype'], string>;
