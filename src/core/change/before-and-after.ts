/** Counts what a changed prompt used to get and what it gets now. */
import { byLeader, facesOf } from './grouping';
import { sumOf, type AnswerCounts, type PromptHistory } from './history';
import { valuesOf } from './movement';

const MOST_ANSWERS = 3;

/** The commonest of `total` answers. */
export interface AnswerTally {
  total: number;
  answers: { label: string; count: number; right?: boolean }[];
}

/** Tallies the values of `field`, or whole answers without one. */
export function beforeAndAfter(
  { groups, usual, recent }: PromptHistory,
  field: string = '',
): Record<'before' | 'after', AnswerTally> {
  const faces = facesOf(groups);
  const tally = (side: AnswerCounts): AnswerTally => ({
    total: side.total,
    answers: valuesOf(field ? side : byLeader(groups, side), field)
      .flatMap(([value, count]) => {
        const label = field ? `${field}: ${value}` : faces.get(value)?.label;
        return label !== undefined && count > 0 ? { label, count } : [];
      })
      .sort((a, b) => b.count - a.count)
      .slice(0, MOST_ANSWERS),
  });
  return { before: tally(usual), after: tally(sumOf(recent)) };
}
