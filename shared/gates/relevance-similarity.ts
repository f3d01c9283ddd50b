import { type Calibration, chanceCosine } from '../meaning/calibration.ts';
import { cosine, type Vector } from '../platform/embedder.ts';

// The weights are rounded from a logistic regression on real replies; docs/relevance.md has the method. All four
// figures are in spreads of the embedder's own cosines.
const SHARED_TOPIC_WEIGHT = 0.6;
const LENGTH_WEIGHT = 0.6;
/** The evidence that reads as 0.5, which about 4 in 100 replies moved under another post reach. */
const EVEN_EVIDENCE = -2.6;
/** The evidence that reads as 0.15, which about 8 in 100 real replies fall below. */
const FAINT_EVIDENCE = -4.8;

// Few of the measured texts were longer, so the allowance for length stops here.
const MAX_TERMS = 30;
const SLOPE = Math.log(0.85 / 0.15) / (EVEN_EVIDENCE - FAINT_EVIDENCE);

export type Embedded = { vector: Vector; termCount: number };

/** How well two texts fit, in 0..1, for an embedder that understands both. */
export function similarityByMeaning(calibration: Calibration, a: Embedded, b: Embedded, sharedTopics: number): number {
  const chance = (chanceCosine(calibration, a.vector) + chanceCosine(calibration, b.vector)) / 2;
  const fit = (cosine(a.vector, b.vector) - chance) / calibration.spread;
  // Long texts overlap more by accident, while a low cosine says little about a short one.
  const length = logLength(a) + logLength(b);
  const evidence = fit + SHARED_TOPIC_WEIGHT * Math.sqrt(sharedTopics) - LENGTH_WEIGHT * length;
  return 1 / (1 + Math.exp(-SLOPE * (evidence - EVEN_EVIDENCE)));
}

function logLength({ termCount }: Embedded): number {
  return Math.log(Math.min(Math.max(termCount, 1), MAX_TERMS));
}

/** How well two texts fit, in 0..1, going only by how many topics each has and how many they share. */
export function similarityByWords(counts: { target: number; reply: number; shared: number }, english: boolean): number {
  // One word in common is often an accident, so it counts for half.
  const shared = counts.shared === 1 ? 0.5 : counts.shared;
  const overlap = shared / (Math.sqrt(counts.target * counts.reply) || 1);
  // The overlap that reads as 0.5. Other languages need more, since their function words may have been left in.
  const even = english ? 0.2 : 0.6;
  return (overlap * (1 - even)) / (overlap * (1 - even) + (1 - overlap) * even);
}
