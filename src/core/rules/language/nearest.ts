/** Edits between two words, where swapping neighbours is one. */
function distance(a: string, b: string): number {
  let earlier: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        last[j]! + 1,
        row[j - 1]! + 1,
        last[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1),
        swapped ? (earlier[j - 2] ?? Infinity) + 1 : Infinity,
      );
    }
    [earlier, last] = [last, row];
  }
  return last[b.length]!;
}

const LONGEST_COMPARED = 80;

/** The candidate that was most likely meant, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase().slice(0, LONGEST_COMPARED);
  let best: string | undefined;
  let least = Infinity;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase().slice(0, LONGEST_COMPARED);
    const edits = distance(typed, known);
    const overlaps =
      Math.min(typed.length, known.length) >= 3 && (known.includes(typed) || typed.includes(known));
    if (edits < least && (overlaps || edits <= Math.max(typed.length, known.length) / 2)) {
      [best, least] = [candidate, edits];
    }
  }
  return best;
}
