import { FIELDS, isField, isScore } from '../../episodes/fields';
import { isInPercent } from '../../episodes/shares';
import { boundOf, withBound } from '../language/bound';
import { derivedNamed } from '../language/derived';
import { columnOf } from '../language/names';
import { printName } from '../language/print';
import { parseSpan } from '../language/span';
import type { Bound } from '../language/tree';
import { dialsOf, type Dial } from '../panels';
import {
  checkRule,
  compileRule,
  lacksIn,
  plainFieldName,
  type Rule,
  type WrittenSpan,
} from '../rule';
import { withRemovals, type TunedSeries as Series } from './applying';

/** The rule that tuning starts from. */
export interface Basis {
  rule: Rule;
  bound: Bound;
  /** What makes the draft into that rule. Empty if it is the draft. */
  changes: Partial<Rule>;
  /** Which of the rule's dials `bound` stands for, unless the rule is that bound and no more. */
  dial?: number;
}

/** A sentence on why the draft cannot be replayed on this series, if it cannot. */
export function obstacleTo(draft: Rule, { columns, times }: Series): string | undefined {
  const isBroken = checkRule(draft).some(
    ({ severity, field }) => severity === 'error' && field !== 'name',
  );
  return isBroken
    ? 'The draft has an error.'
    : lacksIn(compileRule(draft), { columns, timed: times !== undefined }, plainFieldName)[0];
}

/** The draft as it is, once for each threshold, or a sentence on why it cannot be tuned on this series. */
export function draftBases(draft: Rule, series: Series): Basis[] | string {
  const obstacle = obstacleTo(draft, series);
  if (obstacle !== undefined) return obstacle;
  const bound = boundOf(draft.when);
  if (bound) return [{ rule: draft, bound, changes: {} }];
  const dials = dialsOf(draft.when);
  if (dials.length === 0) return 'The draft has no threshold to move.';
  return dials.map(({ alone }, dial) => ({
    rule: draft,
    bound: boundOf(alone)!,
    changes: {},
    dial,
  }));
}

function basisOf(draft: Rule, wanted: Partial<Rule>, series: Series): Basis {
  const changes = withRemovals(draft, wanted, series);
  const rule = { ...draft, ...changes };
  return { rule, bound: boundOf(rule.when)!, changes };
}

export function dialOf({ rule, dial }: Pick<Basis, 'rule' | 'dial'>): Dial | undefined {
  return dial === undefined ? undefined : dialsOf(rule.when)[dial];
}

/** The basis with its bound as the whole condition. */
export function isolated(basis: Basis, series: Series): Basis {
  const dial = dialOf(basis);
  return dial ? basisOf(basis.rule, { when: dial.alone }, series) : basis;
}

/** A bound on one column, in place of the draft's condition. */
export function columnBasis(draft: Rule, column: string, series: Series): Basis {
  const name = isField(column) ? FIELDS[column].short : printName(column);
  const usable = (written: WrittenSpan | undefined): WrittenSpan | undefined => {
    const span = written === undefined ? undefined : parseSpan(written);
    return span && (series.times || 'episodes' in span) ? written : undefined;
  };
  return basisOf(
    draft,
    {
      when: `${name} > ${isScore(column) || isInPercent(column, series.columns) ? '0%' : '0'}`,
      for: usable(draft.for),
      keepFiringFor: usable(draft.keepFiringFor),
      cooldown: usable(draft.cooldown),
    },
    series,
  );
}

export function facing(basis: Basis, direction: Bound['direction'], series: Series): Basis {
  const { rule, bound, changes } = basis;
  if (direction === bound.direction || basis.dial !== undefined) return basis;
  const when = withBound(rule.when, { threshold: bound.threshold, direction });
  return basisOf(rule, { ...changes, when }, series);
}

/** The column that a bound is on, if it is on nothing more than that. */
export function columnBounded({ subject }: Bound, { columns }: Series): string | undefined {
  const isBare = subject.kind === 'name' && subject.series === undefined;
  return isBare && !derivedNamed(subject.name) ? columnOf(subject.name, columns) : undefined;
}
