import { answer } from './answer';
import { embedding } from './embedding';
import { fingerprint } from './fingerprint';
import { jaccard } from './jaccard';
import { judge } from './judge';
import { length } from './length';
import type { LocalMethod, Method } from './method';

const LOCAL = { answer, jaccard, length, fingerprint };
const TABLE = { ...LOCAL, embedding, judge };

export type LocalMethodId = keyof typeof LOCAL;
export type MethodId = keyof typeof TABLE;

export const LOCAL_METHODS: Record<LocalMethodId, LocalMethod<unknown>> = LOCAL;
export const METHODS: Record<MethodId, Method> = TABLE;
export const LOCAL_METHOD_IDS = Object.keys(LOCAL) as LocalMethodId[];
export const METHOD_IDS = Object.keys(TABLE) as MethodId[];

export function isLocal(method: string): method is LocalMethodId {
  return Object.hasOwn(LOCAL, method);
}
