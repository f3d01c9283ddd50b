import { backgroundOf, chance } from '../meaning/calibration.ts';
import { prose, terms } from '../meaning/words.ts';
import { cosine, type Embedder } from '../platform/embedder.ts';

export type RelevanceThresholds = { minSimilarity: number; passSimilarity: number };
export type RelevanceFigures = { similarity: number; sharesTopic: boolean; canJudge: boolean };
export type Relevance = {
  verdict: 'pass' | 'review' | 'block';
  similarity: number;
  reason: string;
  sharedTopics: string[];
  canJudge: boolean;
};

export function relevanceVerdict(figures: RelevanceFigures, thresholds: RelevanceThresholds): Relevance['verdict'] {
  if (figures.similarity >= thresholds.passSimilarity) return 'pass';
  return figures.canJudge && !figures.sharesTopic && figures.similarity < thresholds.minSimilarity ? 'block' : 'review';
}

const REASONS = {
  pass: 'The reply is about the post.',
  review: 'It is unclear whether the reply is about the post.',
  block: 'The reply is far from the post in meaning and shares no topic with it.',
};

export async function judgeRelevance(
  embedder: Embedder,
  pairs: readonly { target: string; reply: string }[],
  thresholds: RelevanceThresholds,
): Promise<Relevance[]> {
  const background = await backgroundOf(embedder);
  const vectors = await embedder.embed(
    pairs.flatMap(({ target, reply }) => [prose(target) || '.', prose(reply) || '.']),
  );
  return pairs.map(({ target, reply }, i) => {
    const [a = [], b = []] = vectors.slice(2 * i, 2 * i + 2);
    const { mean, deviation } = chance(background, a);
    const similarity = 1 / (1 + Math.exp(-1.2 * ((cosine(a, b) - mean) / deviation - 2)));
    const sharedTopics = terms(target).filter((term) => terms(reply).includes(term));
    const canJudge = embedder.semantic && prose(target) !== '';
    const verdict = relevanceVerdict({ similarity, sharesTopic: sharedTopics.length > 0, canJudge }, thresholds);
    return { verdict, similarity, reason: REASONS[verdict], sharedTopics, canJudge };
  });
}
