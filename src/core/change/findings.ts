/**
 * The meaning model is too slow to compare an answer with every group. It takes a few of the
 * largest, and the detector infers the rest from what it found.
 */
import type { Relation } from '../agreement/method';
import { leadersOf } from './grouping';
import type { Observation, PromptHistory } from './history';

const MOST_REFERENCES = 3;

/** What the model found for two texts. Without a relation it read them and found no conflict. */
export interface Finding {
  texts: [string, string];
  relation?: Relation;
}

/** Returns the texts with which a prompt's next answers are to be compared. */
export function referencesOf({ groups }: PromptHistory): string[] {
  return [...new Set(leadersOf(groups).values())].slice(0, MOST_REFERENCES).map(({ text }) => text);
}

/**
 * Turns findings for pairs of a reference and an answer, and for pairs of `answers`, into `relate`.
 * Prose often covers other ground from one answer to the next, so only a conflict sets two apart.
 */
export function relateFrom(
  findings: readonly Finding[],
  answers: readonly string[],
): NonNullable<Observation['relate']> {
  return (known, answer) => {
    const own = findings.filter(({ texts }) => texts.includes(answer));
    const found = own.find(({ texts }) => texts.includes(known));
    if (found) return found.relation === 'differs' ? undefined : found.relation;
    // An answer that contradicts all the large groups must not be counted with a small, unread one.
    const withEarlier = own.filter(({ texts: [one] }) => !answers.includes(one));
    const isNew =
      withEarlier.length > 0 && withEarlier.every((one) => one.relation === 'conflicts');
    return isNew && !answers.includes(known) ? 'differs' : undefined;
  };
}
