import type { PastPost, PostFormat, ReplyArchetype } from '../contract/winner.ts';

type Cue = (text: string) => boolean;

const has =
  (...patterns: RegExp[]): Cue =>
  (text) =>
    patterns.some((pattern) => pattern.test(text));

/** The first pattern, and the second somewhere after it. */
const inOrder =
  (first: RegExp, second: RegExp): Cue =>
  (text) => {
    const match = first.exec(text);
    return match !== null && second.test(text.slice(match.index + match[0].length));
  };

const endsWithQuestionMark = has(/[?？؟]$/);
const opensAsQuestion = has(/^(?:@[\w.@-]+ )*(?:what|how|why|have you|do you)\b/);
const evidenceShows = has(/\b(?:data|stats?|statistics|study|studies|research)\b[^.!?]{0,60}\bshow(?:s|ed|n)?\b/);
const percentageOf = has(/\d ?(?:%|percent|per cent) of\b/);
const contrast = has(/\b(?:actually|however|but)\b/);
const ownView = has(/\b(?:i think|i'd argue|i would argue|not sure)\b/);

const replyCues: [ReplyArchetype, ...Cue[]][] = [
  ['ask_question', endsWithQuestionMark, opensAsQuestion],
  ['share_experience', has(/\bi(?:'ve| have) (?:found|noticed|experienced)\b/, /\b(?:in my experience|i recently)\b/)],
  ['add_data', evidenceShows, has(/\baccording to\b/), percentageOf],
  ['respectful_disagree', (text) => contrast(text) && ownView(text)],
];

// A number, its mark and then no digit, which leaves out "v1.2" and "2.0".
const numberedItems = inOrder(
  /(?:^|[\s(])1(?:[.)/:](?!\d) ?\S|\ufe0f?\u20e3)/,
  /[\s(]2(?:[.)/:](?!\d) ?\S|\ufe0f?\u20e3)/,
);
const commonBelief =
  /\b(?:(?:everyone|everybody|people|they|many|experts) (?:thinks?|believes?|says?|assumes?|tells? you)|(?:conventional|common|popular) (?:wisdom|belief|advice)|you've been told|we're told|myth)\b/;
const reversal = /\b(?:but|actually|wrong|in fact|in reality|reality|truth|opposite|however|nope|turns out|not true)\b/;
const beforeAndAfter = [
  inOrder(/\bbefore\b/, /\bafter\b|\b(?:now|today) ?:/),
  inOrder(/\bafter ?:/, /\bbefore ?:/),
  inOrder(
    /\b(?:used to|(?:years?|months?|weeks?) ago|last year|back then)\b|\bthen ?:/,
    /\b(?:now|today|these days)\b/,
  ),
];

const longestTip = 200;
const adviceVerbs =
  `always never don't stop start try use avoid keep make write ask check add put set take give pick run
  test measure count track read learn focus remember skip cut charge ship talk build save turn send schedule plan do
  consider choose treat leave raise automate delete review print weigh call`.split(/\s+/);
const givesAdvice = has(
  /\b(?:tip|protip|hack|rule of thumb|reminder|advice) ?[:–—-]|\bpro tip\b|\byou should\b/,
  new RegExp(`(?:^|[.!?:] |^(?:if|when|before|to)\\b[^,.]{1,100}, )(?:${adviceVerbs.join('|')}) (?!(?:is|was|of)\\b)`),
);

const postCues: [PostFormat, ...Cue[]][] = [
  ['list', numberedItems],
  ['most_people_think_x', has(/\bmost people think\b/)],
  ['contrarian_take', has(/\bevery(?:one|body) says\b/), inOrder(commonBelief, reversal)],
  ['before_after', ...beforeAndAfter],
  ['question', endsWithQuestionMark],
  ['tip', (text) => text.length <= longestTip && givesAdvice(text)],
];

function firstMatch<Label>(table: [Label, ...Cue[]][], text: string): Label | undefined {
  const plain = text
    .toLowerCase()
    .replace(/[‘’ʼ`´′]/g, "'")
    .replace(/\s+/g, ' ')
    .trim();
  return table.find(([, ...cues]) => cues.some((cue) => cue(plain)))?.[0];
}

export function replyArchetype(text: string): ReplyArchetype {
  return firstMatch(replyCues, text) ?? 'agree_and_expand';
}

export function postFormat(text: string): PostFormat {
  return firstMatch(postCues, text) ?? 'storytelling';
}

export const archetypeOf = ({ kind, text }: Pick<PastPost, 'kind' | 'text'>) =>
  kind === 'reply' ? replyArchetype(text) : postFormat(text);
