import { cosine, type Embedder, type Vector } from '../platform/embedder.ts';
import { backgroundPosts, backgroundReplies } from './background.ts';

const embedded = new WeakMap<Embedder, Promise<Vector[]>>();

export function backgroundOf(embedder: Embedder): Promise<Vector[]> {
  let vectors = embedded.get(embedder);
  if (!vectors) {
    vectors = embedder.embed([...backgroundPosts, ...backgroundReplies]);
    embedded.set(embedder, vectors);
    vectors.catch(() => embedded.delete(embedder));
  }
  return vectors;
}

export function chance(background: Vector[], vector: Vector): { mean: number; deviation: number } {
  const cosines = background.map((other) => cosine(other, vector));
  const mean = cosines.reduce((sum, value) => sum + value, 0) / cosines.length;
  const deviation = Math.sqrt(cosines.reduce((sum, value) => sum + (value - mean) ** 2, 0) / cosines.length);
  return { mean, deviation };
}

/** The cosine above which a stored text counts as being about this query. */
export async function meaningFloor(embedder: Embedder, vector: Vector): Promise<number> {
  const { mean, deviation } = chance(await backgroundOf(embedder), vector);
  return mean + 2.5 * deviation;
}
