import { answer } from './answer';
import { fingerprint } from './fingerprint';
import { jaccard } from './jaccard';
import { length } from './length';
import type { LocalMethod } from './method';
import type { LocalMethodId } from './methods';

/** The code of each method that needs no model. */
export const LOCAL_METHODS: Record<LocalMethodId, LocalMethod<unknown>> = {
  answer,
  jaccard,
  length,
  fingerprint,
};
