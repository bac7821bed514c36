import { groupBy } from '../group-by';
import type { Side } from './types';

/**
 * Returns a side's settings from those of its prompts. Each takes its commonest value, so that one
 * prompt with its own system message or tools does not hide what changed for all the others.
 */
export function sharedSettings(ofPrompts: readonly Side['settings'][]): Side['settings'] {
  const entries = ofPrompts.flatMap((settings) => Object.entries(settings));
  return Object.fromEntries(
    [...groupBy(entries, ([name]) => name).values()].map((named) => {
      const alike = [...groupBy(named, ([, value]) => value).values()];
      return alike.reduce((most, next) => (next.length > most.length ? next : most))[0]!;
    }),
  );
}
