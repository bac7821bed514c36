// Small enough that a hash and a position fit in one double, which sorts without a comparator.
const HASHES = 2 ** 26;

function hashOf(word: string): number {
  let hash = 0;
  for (let at = 0; at < word.length; at++) hash = (hash * 31 + word.charCodeAt(at)) & (HASHES - 1);
  return hash;
}

/** Distinct words in the order of their hashes. Each answer meets every other, and sets are slow at that. */
export class WordBag {
  readonly size: number;
  private readonly hashes: Int32Array;
  private readonly words: string[] = [];

  constructor(words: Iterable<string>) {
    const distinct = [...new Set(words)];
    const size = (this.size = distinct.length);
    const keys = new Float64Array(size);
    for (let at = 0; at < size; at++) keys[at] = hashOf(distinct[at]!) * HASHES + at;
    keys.sort();
    this.hashes = new Int32Array(size);
    for (let at = 0; at < size; at++) {
      this.hashes[at] = keys[at]! / HASHES;
      this.words.push(distinct[keys[at]! - this.hashes[at]! * HASHES]!);
    }
  }

  /** Shared over all distinct words; 1 if there are none. */
  overlapWith(other: WordBag): number {
    const { hashes, words, size } = this;
    const theirs = other.hashes;
    let shared = 0;
    // Stepping by arithmetic leaves the processor no order to guess wrongly.
    for (let at = 0, from = 0; at < size && from < theirs.length;) {
      const hash = hashes[at]!;
      const their = theirs[from]!;
      if (hash === their) {
        for (let twin = from; twin < theirs.length && theirs[twin] === hash; twin++)
          if (other.words[twin] === words[at]) shared++;
      }
      at += +(hash <= their);
      from += +(their < hash);
    }
    const all = size + other.size - shared;
    return all === 0 ? 1 : shared / all;
  }
}
