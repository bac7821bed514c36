/** A way to compare answers that needs no model. */
export interface LocalMethod<Prepared> {
  label: string;
  summary: string;
  /** Completes "The answers differ in …". */
  aspect: string;
  /** What a score from this method cannot tell. */
  caveat: string;
  /** Done once an answer, since each is in many pairs. */
  prepare(answer: string, prompt: string): Prepared;
  /** From 0 (nothing alike) to 1 (alike). */
  similarity(a: Prepared, b: Prepared): number;
}
