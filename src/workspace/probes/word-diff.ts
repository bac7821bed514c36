import { diffArrays } from 'diff';

const TIME_LIMIT_MS = 300;

// A word or a sign, with the space after it. Scripts written without spaces go by character.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(
  String.raw`\s*(?:(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+|\S\p{M}*)\s*|\s+`,
  'gu',
);

export interface DiffPart {
  text: string;
  changed: boolean;
}

export interface WordDiff {
  /** Each answer in full, cut where it starts or stops matching the other. */
  sides: [DiffPart[], DiffPart[]];
  /** Time ran out, so nothing is marked. */
  gaveUp: boolean;
}

export function wordDiff(first: string, second: string, timeout: number = TIME_LIMIT_MS): WordDiff {
  const wordsOf = (text: string): string[] => text.match(WORD) ?? [];
  const bare = (words: string[]): string[] => words.map((word) => word.trim());
  const [before, after] = [wordsOf(first), wordsOf(second)];
  const changes = diffArrays(bare(before), bare(after), { timeout });
  const side = (words: string[], absent: 'added' | 'removed'): DiffPart[] => {
    if (!changes) return [{ text: words.join(''), changed: false }];
    let end = 0;
    return changes
      .filter((change) => !change[absent])
      .map(({ count, added, removed }) => ({
        text: words.slice(end, (end += count)).join(''),
        changed: added || removed,
      }));
  };
  return { sides: [side(before, 'added'), side(after, 'removed')], gaveUp: !changes };
}
