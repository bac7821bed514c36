import { isTimed, latestValue, valueAt } from '../../core/episodes/columns';
import { ANSWERS_CHANGED, TIME } from '../../core/episodes/fields';
import { columnOf } from '../../core/rules/language/names';
import { UNKNOWNS_TO_BLIND } from '../../core/rules/engine/lifecycle';
import {
  STATE,
  type Advanced,
  type Frame,
  type Replay,
  type RuleState,
} from '../../core/rules/engine/replay';
import { hasExpired, lacksIn, type CompiledRule } from '../../core/rules/rule';
import { shortHistoryIn } from '../../core/rules/short-history';
import { plural } from '../../core/text';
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

function blindness(state: RuleState, { states }: Replay): string[] {
  if (state.unknowns >= UNKNOWNS_TO_BLIND)
    return [
      `It is blind: it could not be evaluated on the last ${plural(state.unknowns, 'episode')}.`,
    ];
  const blind = states.reduce((count, code) => count + +(code >= STATE.blind), 0);
  return blind > 0 ? [`It was blind for ${plural(blind, 'episode')}, because of gaps.`] : [];
}

function shortHistory(rule: CompiledRule, { episodes }: Frame): string | undefined {
  const [first, last] = [valueAt(episodes, TIME, 0), latestValue(episodes, TIME)];
  const times = first === undefined || last === undefined ? undefined : { first, last };
  return shortHistoryIn(rule, { length: episodes.length, times });
}

function whyIdle(rule: CompiledRule, frame: Frame, state: RuleState): string[] {
  const { source } = rule;
  if (hasExpired(rule, state.lastTime))
    return [`It stopped at its "validUntil", ${source.validUntil}.`];
  if (state.firings >= (source.triggerLimit ?? Infinity) && state.firingFrom === 0)
    return [`It stopped at its "triggerLimit" of ${source.triggerLimit}.`];
  const short = state.everKnown && state.unknowns === 0 ? undefined : shortHistory(rule, frame);
  if (short) return [`It cannot be judged yet: ${short}`];
  return state.everKnown
    ? []
    : ['It could not be evaluated on any episode: values are missing, or a window never filled.'];
}

/** Says where a rule was quiet only because it could not see. */
export function warnAbout(
  rule: CompiledRule,
  series: string,
  frame: Frame,
  { state, replay }: Advanced,
  terminal: Terminal,
): void {
  const lacks = lacking(rule, frame);
  const idle = lacks.length > 0 ? lacks : whyIdle(rule, frame, state);
  for (const sentence of [...idle, ...blindness(state, replay)])
    warn(terminal, `Rule "${rule.source.name}" on "${series}": ${sentence}`);
}
