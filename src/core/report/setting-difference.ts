/** A long setting, such as a system prompt, is easier to read as the words that changed. */
import { diffWordsWithSpace, type Change } from 'diff';
import type { SettingDifference } from '../comparison/types';
import { sliceWhole } from '../text';

const LONGEST_SHOWN_WHOLE = 60;
const MOST_EDITS = 200;
const CONTEXT = 80;
// Two texts that share less than this read better one after the other.
const LEAST_SHARED = 0.4;

export interface EditPart {
  kind: 'kept' | 'removed' | 'added';
  text: string;
}

function withoutMiddle(text: string, isFirst: boolean, isLast: boolean): string {
  if (text.length <= CONTEXT * 3) return text;
  const start = isFirst ? '' : `${sliceWhole(text, 0, CONTEXT).replace(/\s\S*$/, '')} `;
  const end = sliceWhole(text, text.length - CONTEXT, text.length).replace(/^\S*\s/, '');
  return `${start}…${isLast ? '' : ` ${end}`}`;
}

/** Edits that only a space separates are joined, so that a phrase is replaced as a whole. */
function joinEdits(changes: readonly Change[]): EditPart[] {
  const parts: EditPart[] = [];
  let [gone, come] = ['', ''];
  for (const [index, { value, added, removed }] of changes.entries()) {
    const isInside = added || removed || (value === ' ' && index > 0 && index < changes.length - 1);
    if (isInside) {
      if (!added) gone += value;
      if (!removed) come += value;
      continue;
    }
    parts.push({ kind: 'removed', text: gone }, { kind: 'added', text: come });
    parts.push({ kind: 'kept', text: value });
    [gone, come] = ['', ''];
  }
  parts.push({ kind: 'removed', text: gone }, { kind: 'added', text: come });
  return parts.filter(({ text }) => text !== '');
}

/** Returns the edits with the words around them, or undefined if the two are best shown whole. */
export function editsOf({ before, after }: SettingDifference): EditPart[] | undefined {
  if (Math.max(before.length, after.length) <= LONGEST_SHOWN_WHOLE) return undefined;
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS }) ?? [];
  const shared = changes
    .filter(({ added, removed }) => !added && !removed)
    .reduce((sum, { value }) => sum + value.trim().length, 0);
  if (shared <= Math.min(before.length, after.length) * LEAST_SHARED)
    return [
      { kind: 'removed', text: before },
      { kind: 'kept', text: '\n' },
      { kind: 'added', text: after },
    ];
  return joinEdits(changes).map(({ kind, text }, index, { length }) => ({
    kind,
    text: kind === 'kept' ? withoutMiddle(text, index === 0, index === length - 1) : text,
  }));
}
