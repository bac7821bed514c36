import { valueAt, type Episodes } from '../episodes/columns';
import { ANSWERS_CHANGED, TIME } from '../episodes/fields';
import { readShares, standingOf } from '../episodes/shares';
import { digest } from '../probes/identity';
import { NOTICE_REASONS, type Frame, type Replay } from '../rules/engine/replay';
import { fieldOf, usesOf } from '../rules/language/names';
import { parse } from '../rules/language/parsing/parse';
import { isOffScale } from '../rules/language/evaluation/zscore';
import type { CompiledRule } from '../rules/rule';
import { formatPercent } from '../text';
import type { Notice, NoticeReason } from './notice';
import { boundedValues, type Bounded } from './peak';

export interface RaisedNotice extends Notice {
  snoozed: boolean;
  /** The first episode of the firing that the notice is about. */
  firingFrom: number;
}

const VERBS: Record<NoticeReason, string> = {
  crossed: 'fires',
  reminder: 'still fires',
  escalated: 'has turned critical',
  recovered: 'has recovered',
};

function reading({ bound, expression, isScore }: Bounded, value: number): string {
  if (isOffScale(bound.subject, value))
    return `${expression} is off the scale, after a jump from a flat history`;
  return `${expression} is ${isScore ? formatPercent(value) : Number(value.toPrecision(6))}`;
}

const FROM_CI = ['ci', 'ema', 'al', 'warn'];

function readsCi(when: string): boolean {
  const parsed = parse(when);
  return (
    parsed.ok &&
    usesOf(parsed.tree).names.some((name) => FROM_CI.includes(fieldOf(name)?.short ?? ''))
  );
}

/** Returns a sentence to append where the episode's band is not borne out, or else nothing. */
function wordingCaveat(episodes: Episodes, index: number): string {
  const ci = valueAt(episodes, 'ci_out', index);
  const shares = readShares((name) => valueAt(episodes, name, index));
  if (ci === undefined || standingOf({ ci, ...shares }).isFirm) return '';
  return ` This rests on wording: meaning was not assessed in ${formatPercent(shares.unassessed!, 0)} of the pairs of answers.`;
}

/**
 * Words the notices of a replay that covers the last episodes of `frame`. `place` is what the
 * messages call the series.
 */
export function noticesOf(
  rule: CompiledRule,
  series: string,
  frame: Frame,
  { notices, firings, states }: Replay,
  place: string = series,
  changeAt?: (episode: number) => string | undefined,
): RaisedNotice[] {
  if (notices.length === 0) return [];
  const { name, when, message, cooldown } = rule.source;
  const end = frame.episodes.length;
  const start = end - states.length;
  const bounded = boundedValues(rule, frame, { start, end });
  const isAboutCi = readsCi(when);
  const isAboutChange = when.includes(ANSWERS_CHANGED);
  const isOnlyAboutChange = isAboutChange && /^\s*\w+[\s\d.<>=!]*$/.test(when);
  let firing = 0;
  return Array.from({ length: notices.length }, (_, at): RaisedNotice => {
    const episode = notices.episode[at]!;
    const reason = NOTICE_REASONS[notices.reason[at]!]!;
    while (firing + 1 < firings.length && firings.firingFrom[firing + 1]! <= episode) firing++;
    const criticalFrom = firings.criticalFrom[firing] || Infinity;
    const index = episode - 1 - frame.offset;
    const time = valueAt(frame.episodes, TIME, index);
    const found = bounded?.values[index - start];
    const value = Number.isFinite(found) ? found : undefined;
    const facts =
      bounded && value !== undefined
        ? `${reading(bounded, value)} (rule: ${when})`
        : `rule: ${when}`;
    const caveat = isAboutCi ? wordingCaveat(frame.episodes, index) : '';
    const change = isAboutChange ? changeAt?.(episode) : undefined;
    const lead = `${name} ${VERBS[reason]} on ${place}`;
    // That `answers_changed` is 1 tells a reader nothing that the rule's firing does not.
    const account = isOnlyAboutChange ? `${lead}.` : `${lead}: ${facts}.${caveat}`;
    const told = change ? `${change} ${account}` : account;
    return {
      id: digest([name, series, episode, time, reason]),
      reason,
      rule: name,
      series,
      ...(place !== series && { place }),
      ...(change && { change }),
      ...(reason === 'reminder' && cooldown === undefined && { isRoutine: true }),
      severity: criticalFrom <= episode ? 'critical' : 'warn',
      episode,
      time,
      value,
      message: message && reason !== 'recovered' ? `${told} ${message}` : told,
      snoozed: notices.snoozed[at] === 1,
      firingFrom: firings.firingFrom[firing]!,
    };
  });
}
