import { diffArrays } from 'diff';

const TIME_LIMIT_MS = 300;

// The unit of a diff is a word or a sign, with the space after it. Scripts written without spaces
// go by character, and an endless word goes in pieces, which would otherwise overflow the stack.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(
  String.raw`\s*(?:(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}]){1,1000}|\S\p{M}*)\s*|\s+`,
  'gu',
);

export interface DiffPart {
  text: string;
  changed: boolean;
}

export interface WordDiff {
  /** Each answer in full, cut where it starts or stops matching the other. */
  sides: [DiffPart[], DiffPart[]];
  /** Whether time ran out, in which case nothing is marked. */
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
