export interface Method {
  label: string;
  summary: string;
  /** Completes "The answers differ in …". */
  aspect: string;
  /** What a score from this method cannot tell. */
  caveat: string;
}

/** A way to compare answers that needs no model. */
export interface LocalMethod<Prepared> extends Method {
  /** Done once an answer, since each is in many pairs. */
  prepare(answer: string, prompt: string): Prepared;
  /** From 0 (nothing alike) to 1 (alike). */
  similarity(a: Prepared, b: Prepared): number;
  /** For a method that looks for meaning: whether it found none here, and compared wording. */
  restsOnWording?(a: Prepared, b: Prepared): boolean;
}

/** Two answers at least this similar count as the same answer. */
export const SAME_ANSWER = 0.85;
