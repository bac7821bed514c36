import { isTimed, latestValue, valueAt } from '../../core/episodes/columns';
import { ANSWERS_CHANGED, TIME } from '../../core/episodes/fields';
import { columnOf } from '../../core/rules/language/names';
import { obstacleAt } from '../../core/rules/engine/explain-parts';
import { UNKNOWNS_TO_BLIND } from '../../core/rules/engine/lifecycle';
import { STATE, type Advanced, type Frame, type RuleState } from '../../core/rules/engine/replay';
import { hasExpired, hasReachedLimit, lacksIn, type CompiledRule } from '../../core/rules/rule';
import { seasonalCallsIn, shortHistoryIn } from '../../core/rules/short-history';
import { formatCount, plural } from '../../core/text';
import { namesIn } from './input';
import { warn, type Terminal } from '../terminal';

function lacking(rule: CompiledRule, { episodes, others }: Frame): string[] {
  const inOthers = namesIn(rule).flatMap(({ name, series }) => {
    const other = series === undefined ? undefined : others?.get(series);
    const isAbsent = other && columnOf(name, other.episodes.columns.keys()) === undefined;
    return isAbsent ? [`"${series}" has no ${name}, which the rule reads.`] : [];
  });
  const own = lacksIn(rule, { columns: [...episodes.columns.keys()], timed: isTimed(episodes) });
  const hint = ' It comes with recorded answers in which a prompt recurs.';
  return [
    ...own.map((each) => each + (each.includes(ANSWERS_CHANGED) ? hint : '')),
    ...new Set(inOthers),
  ];
}

/** Says what a rule waits for, if the series is too short for some part of it. */
export function shortHistory(
  rule: CompiledRule,
  { episodes }: Frame,
  state: RuleState,
): string | undefined {
  if (stoppage(rule, state)) return undefined;
  const [first, last] = [valueAt(episodes, TIME, 0), latestValue(episodes, TIME)];
  const times = first === undefined || last === undefined ? undefined : { first, last };
  return shortHistoryIn(rule, { length: episodes.length, times });
}

function stoppage(rule: CompiledRule, state: RuleState): string | undefined {
  const { source } = rule;
  if (hasExpired(rule, state.lastTime))
    return `It stopped at its "validUntil", ${source.validUntil}.`;
  if (hasReachedLimit(rule, state))
    return `It stopped at its "triggerLimit" of ${source.triggerLimit}.`;
  return undefined;
}

function whyIdle(rule: CompiledRule, frame: Frame, state: RuleState): string | undefined {
  const stopped = stoppage(rule, state);
  if (stopped || state.everKnown) return stopped;
  const obstacle = obstacleAt(rule, frame, frame.episodes.length - 1);
  return obstacle
    ? `It could not be evaluated on any episode. At the last, ${obstacle.sentence}`
    : 'It could not be evaluated on any episode: values are missing, or a window never filled.';
}

function blindness(
  rule: CompiledRule,
  frame: Frame,
  { state, replay }: Advanced,
): string | undefined {
  const { length } = frame.episodes;
  const causeAt = (index: number): string | undefined => {
    const obstacle = obstacleAt(rule, frame, index);
    return obstacle && ` At episode ${formatCount(frame.offset + index + 1)}, ${obstacle.sentence}`;
  };
  if (state.unknowns >= UNKNOWNS_TO_BLIND)
    return `It is blind: it could not be evaluated on the last ${plural(state.unknowns, 'episode')}.${causeAt(length - 1) ?? ''}`;
  const { states } = replay;
  const blind = states.reduce((count, code) => count + +(code >= STATE.blind), 0);
  if (blind === 0) return undefined;
  const cause = causeAt(length - states.length + states.findIndex((code) => code >= STATE.blind));
  return `It was blind for ${plural(blind, 'episode')}${cause ? `.${cause}` : ', because of gaps.'}`;
}

function troublesOf(rule: CompiledRule, frame: Frame, outcome: Advanced): (string | undefined)[] {
  const { state } = outcome;
  const lacks = lacking(rule, frame);
  if (lacks.length > 0) return [...lacks, blindness(rule, frame, outcome)];
  const short = shortHistory(rule, frame, state);
  // One side of an OR may sit out while the other is judged.
  if (state.everKnown && state.unknowns === 0 && seasonalCallsIn(rule).length > 0) {
    const cause = short ?? obstacleAt(rule, frame, frame.episodes.length - 1)?.sentence;
    if (cause) return [`It is judged only in part: ${cause}`, blindness(rule, frame, outcome)];
  }
  if (!short) return [whyIdle(rule, frame, state), blindness(rule, frame, outcome)];
  const stuck = state.firingFrom > 0 ? ' Until then its firing cannot resolve.' : '';
  return [`It cannot be judged yet: ${short}${stuck}`];
}

/** Says where a rule was quiet only because it could not see. */
export function warnAbout(
  rule: CompiledRule,
  series: string,
  frame: Frame,
  outcome: Advanced,
  terminal: Terminal,
): void {
  for (const sentence of troublesOf(rule, frame, outcome))
    if (sentence) warn(terminal, `Rule "${rule.source.name}" on "${series}": ${sentence}`);
}
