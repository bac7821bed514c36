import { fingerprint } from './fingerprint';
import { jaccard } from './jaccard';
import { length } from './length';
import type { LocalMethod } from './method';

const TABLE = { jaccard, length, fingerprint };

export type MethodId = keyof typeof TABLE;
export const METHODS: Record<MethodId, LocalMethod<unknown>> = TABLE;
export const METHOD_IDS = Object.keys(TABLE) as MethodId[];
