import { keepRecent } from '../../keep-recent';
import type { Entailer, Entailment } from '../method';

/** This holds all the calls of a run, of its baseline and of the comparison of the two. */
const MOST_REMEMBERED = 10_000;

/** Returns an entailer that answers from memory what it was asked lately. A failure is not kept. */
export function rememberingEntailer(entail: Entailer): Entailer {
  const known = new Map<string, Entailment>();
  return async (premise, hypothesis) => {
    const key = JSON.stringify([premise, hypothesis]);
    const result = known.get(key) ?? (await entail(premise, hypothesis));
    keepRecent(known, key, result, MOST_REMEMBERED);
    return result;
  };
}
