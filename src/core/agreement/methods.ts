import { embedding } from './embedding';
import { fingerprint } from './fingerprint';
import { jaccard } from './jaccard';
import { judge } from './judge';
import { length } from './length';
import type { EndpointMethod, Method, ModelMethod } from './method';

// The page reads this table at its first load, so the large code of these two is kept out of it.
const answer = {
  needs: 'nothing',
  label: 'Same answer',
  summary: 'Whether two answers give the same data, tool calls, code, number, name or yes or no.',
  aspect: 'what they say',
  caveat: 'It cannot tell whether two explanations in other words mean the same, and says so.',
} satisfies Method;

const meaning = {
  needs: 'model',
  label: 'Same meaning',
  summary:
    'Like "Same answer", and a small model on this device checks whether explanations agree or conflict.',
  aspect: 'what they say',
  caveat: 'Its model is small and reads only English. It can miss a conflict, or see one too many.',
} satisfies ModelMethod;

const TABLE = { answer, meaning, jaccard, length, fingerprint, embedding, judge } satisfies Record<
  string,
  Method
>;

export type MethodId = keyof typeof TABLE;
export type LocalMethodId = {
  [Id in MethodId]: (typeof TABLE)[Id]['needs'] extends 'nothing' ? Id : never;
}[MethodId];
/** The methods that ask no endpoint. */
export type OfflineMethodId = {
  [Id in MethodId]: (typeof TABLE)[Id]['needs'] extends 'endpoint' ? never : Id;
}[MethodId];

export const METHODS: Record<MethodId, Method> = TABLE;
export const METHOD_IDS = Object.keys(TABLE) as MethodId[];
export const LOCAL_METHOD_IDS: LocalMethodId[] = METHOD_IDS.filter(isLocal);
export const OFFLINE_METHOD_IDS = METHOD_IDS.filter(
  (method): method is OfflineMethodId => METHODS[method].needs !== 'endpoint',
);

/** Tells whether `method` names a method that needs no model. */
export function isLocal(method: string): method is LocalMethodId {
  return Object.hasOwn(TABLE, method) && METHODS[method as MethodId].needs === 'nothing';
}

/** Returns the method of that name if it asks an endpoint. A stored form may name an unknown one. */
export function endpointMethod(method: MethodId): EndpointMethod | undefined {
  const found = METHODS[method] as Method | undefined;
  return found?.needs === 'endpoint' ? found : undefined;
}
