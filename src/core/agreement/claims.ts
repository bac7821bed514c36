/** One thing that some of a run's answers say. */
export interface ClaimTally {
  /** The claim in the words of one answer that makes it. */
  text: string;
  /** The indexes of the answers that make it. */
  answers: number[];
  /** The indexes, in the same list, of the claims that contradict it. */
  conflictsWith: number[];
}
