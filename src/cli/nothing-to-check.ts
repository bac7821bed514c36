/** A check that looked at nothing must not print "ok", so it fails as bad input does. */
import { hasNothingToCheck, type CheckSettings } from '../core/check/threshold-check';
import { valueAt } from '../core/episodes/columns';
import { ANSWERS_CHANGED, TIME } from '../core/episodes/fields';
import type { ReadSeries } from '../core/formats/types';
import { columnOf } from '../core/rules/language/names';
import { covers, type CompiledRule } from '../core/rules/rule';
import { namesIn, type RuledSeries } from './rules/input';
import type { AgeLimit } from './rules/max-age';
import { listed, seriesAdvice } from './series-name';
import { Failure } from './terminal';

function columnsOf({ episodes }: Pick<ReadSeries, 'episodes'>): string[] {
  return [...episodes.columns.keys()].filter((name) => name !== TIME);
}

function nothingToCheck(reason: string): Failure {
  return new Failure(`There was nothing to check: ${reason}`);
}

/** Whether --max-age can tell of any series if it is fresh. With a state, it counts from the runs. */
export function checksAge(
  input: ReadSeries[],
  limit: AgeLimit | undefined,
  hasState: boolean,
): boolean {
  if (!limit) return false;
  const isJudged = ({ name, episodes }: ReadSeries) =>
    valueAt(episodes, TIME, episodes.length - 1) !== undefined && !limit.retired.includes(name);
  return hasState || input.some(isJudged);
}

export function expectFields(input: ReadSeries[], settings: CheckSettings, format: string): void {
  if (input.some(({ episodes, computed }) => !hasNothingToCheck(episodes, settings, computed)))
    return;
  const read = ['a CI', 'an EMA', 'an authority level'];
  if (settings.ghost_alert) read.push('a ghost');
  if (settings.fault_alert) read.push('a fault');
  const advice = input.some(({ answers }) => answers)
    ? 'A CI takes two answers or more to one prompt.'
    : `It has ${listed(input.flatMap(columnsOf))}. To check a metric, give --rules.`;
  throw nothingToCheck(
    `no episode has ${read.slice(0, -1).join(', ')} or ${read.at(-1)}. The input was read as ${format}. ${advice}`,
  );
}

/** With a state, a rule may wait for a series that a later run brings. */
export function expectRulesToApply(
  input: RuledSeries[],
  rules: CompiledRule[],
  hasState: boolean,
): void {
  const uses = rules.flatMap((rule) =>
    input.filter(({ name }) => covers(rule, name)).map((own) => ({ rule, own })),
  );
  if (uses.length === 0) {
    if (hasState) return;
    const names = input.map(({ name }) => name);
    const advice = rules.length > 0 ? seriesAdvice(names) : '';
    throw nothingToCheck(
      `no enabled rule covers any series. The input has ${listed(names)}.${advice}`,
    );
  }
  const canRead = ({ rule, own }: (typeof uses)[number]): boolean => {
    const names = namesIn(rule);
    const isThere = ({ name, series }: (typeof names)[number]): boolean => {
      const holder = series === undefined ? own : input.find((each) => each.name === series);
      if (!holder) return hasState;
      return (
        (name === ANSWERS_CHANGED && holder.hasAnswers) ||
        columnOf(name, columnsOf(holder)) !== undefined
      );
    };
    return names.length === 0 || names.some(isThere);
  };
  if (uses.some(canRead)) return;
  const wanted = uses.flatMap(({ rule }) => namesIn(rule).map(({ name }) => name));
  throw nothingToCheck(
    `the rules read ${listed(wanted)}, and their series have only ${listed(uses.flatMap(({ own }) => columnsOf(own)))}.`,
  );
}
