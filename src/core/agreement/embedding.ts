import { plural } from '../text';
import type { EndpointMethod } from './method';

export const embedding: EndpointMethod = {
  needs: 'endpoint',
  label: 'Embedding',
  summary: 'How close the answers lie in an embedding model that you name.',
  aspect: 'meaning',
  caveat: 'Embeddings follow the topic closely, and can miss one changed name, number or “not”.',
  modelLabel: 'Embedding model',
  mostRequests: () => 1,
  describeCost: (count) => `Sends ${plural(count, 'distinct answer')} to the embedding model.`,
  async compare({ answers, pairs }, model) {
    const vectors = await model.embed(answers);
    return pairs.map(([a, b]) => ({ similarity: cosine(vectors[a]!, vectors[b]!) }));
  },
};

/** Whether each has a direction, and all have the same number of dimensions. */
export function areComparable(vectors: readonly unknown[]): vectors is number[][] {
  const [first] = vectors;
  return vectors.every(
    (vector) =>
      Array.isArray(vector) &&
      vector.length === (first as unknown[]).length &&
      vector.every(Number.isFinite) &&
      vector.some((value) => value !== 0),
  );
}

function unit(vector: readonly number[]): number[] {
  // Scaled first, so that the squares neither overflow nor vanish.
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const scaled = vector.map((value) => value / largest);
  const norm = Math.sqrt(scaled.reduce((sum, value) => sum + value * value, 0));
  return scaled.map((value) => value / norm);
}

/** From 0 to 1: vectors that point apart are no less alike than unrelated ones. */
export function cosine(a: readonly number[], b: readonly number[]): number {
  const other = unit(b);
  const product = unit(a).reduce((sum, value, index) => sum + value * other[index]!, 0);
  return Math.min(1, Math.max(0, product));
}
