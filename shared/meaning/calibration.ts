import { cosine, type Embedder, type Vector } from '../platform/embedder.ts';
import { assortedPosts, assortedReplies } from './background.ts';
import { crowdedGenres } from './crowded-genres.ts';
import { languageSamples } from './language-samples.ts';

// With MiniLM, about 1 in 100 posts on other subjects clears this (docs/relevance.md). Lower floors pad lists.
const FLOOR_DEVIATIONS = 3;
// As in CSLS (Conneau et al., 2018). 3 and 30 measured about the same.
const NEIGHBOURS = 10;

/** The shipped background as one embedder sees it. */
export type Calibration = {
  posts: Vector[];
  /** The posts, the replies and the crowded genres. */
  english: Vector[];
  /** The samples of each other language. */
  languages: Vector[][];
  /** The standard deviation of cosines between unrelated texts: the model's own unit of distance. */
  spread: number;
};

const calibrations = new WeakMap<Embedder, Promise<Calibration>>();

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

function cosines(vector: Vector, others: readonly Vector[]): number[] {
  return others.map((other) => cosine(vector, other));
}

async function calibrate(embedder: Embedder): Promise<Calibration> {
  const texts = [...assortedPosts, ...assortedReplies, ...crowdedGenres];
  const samples = Object.values(languageSamples);
  const vectors = await embedder.embed([...texts, ...samples.flat()]);
  const english = vectors.slice(0, texts.length);
  const foreign = vectors.slice(texts.length);
  return {
    posts: english.slice(0, assortedPosts.length),
    english,
    languages: samples.map((sentences) => foreign.splice(0, sentences.length)),
    spread: deviation(english.flatMap((vector, i) => cosines(vector, english.slice(0, i)))),
  };
}

/** Embeds the background once for each embedder. After a failure the next caller tries again. */
export function calibrationOf(embedder: Embedder): Promise<Calibration> {
  let calibration = calibrations.get(embedder);
  if (!calibration) {
    calibration = calibrate(embedder);
    calibrations.set(embedder, calibration);
    calibration.catch(() => calibrations.delete(embedder));
  }
  return calibration;
}

/** The cosine above which a stored text counts as being about this query: a topic, an interest or a whole post. */
export async function meaningFloor(embedder: Embedder, vector: Vector): Promise<number> {
  const chance = cosines(vector, (await calibrationOf(embedder)).posts);
  return mean(chance) + FLOOR_DEVIATIONS * deviation(chance);
}

/** The cosine that a text reaches with the nearest texts that have nothing to do with it. */
export function chanceCosine({ english }: Calibration, vector: Vector): number {
  const nearest = cosines(vector, english).sort((a, b) => b - a);
  return mean(nearest.slice(0, NEIGHBOURS));
}

/**
 * How much nearer a text lies to unrelated sentences of some other language than to any English, in spreads. A model
 * that cannot read a language sees only its spelling and so puts all of it in one place, which makes this positive.
 */
export function foreignness(calibration: Calibration, vector: Vector): number {
  const nearest = Math.max(...calibration.languages.map((samples) => mean(cosines(vector, samples))));
  return (nearest - chanceCosine(calibration, vector)) / calibration.spread;
}
