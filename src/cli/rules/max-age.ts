/** `--max-age`: a series that has fallen silent is an alert, as if a rule had fired on it. */
import type { Notice, NoticeReason } from '../../core/alerts/notice';
import { valueAt } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import type { ReadSeries } from '../../core/formats/types';
import { digest } from '../../core/probes/identity';
import type { Stretch } from '../../core/rules/engine/replay';
import { parseSpan, printSpan } from '../../core/rules/language/span';
import { formatUtc } from '../../core/time';
import { Failure, warn, type Terminal } from '../terminal';
import type { SeriesReport } from './report';

const RULE = 'No new episodes';
/** Clocks differ a little, but a wrong zone puts a time at least this far ahead. */
const CLOCK_SLACK_MS = 15 * 60_000;

export interface AgeLimit {
  ms: number;
  now: number;
  /** The names of the series that are not expected to go on. */
  retired: string[];
}

export function readMaxAge(text: string, flag: string): number {
  const span = parseSpan(text);
  if (span && 'ms' in span && span.ms > 0) return span.ms;
  throw new Failure(`${flag} is "${text}"; expected a time such as 90s, 30m, 1h or 2d.`);
}

/** Says where a series could pass as fresh although nothing shows that it is. */
export function warnOfAges(
  input: ReadSeries[],
  { now, retired }: AgeLimit,
  hasState: boolean,
  terminal: Terminal,
): void {
  for (const { name, episodes } of input) {
    if (retired.includes(name)) continue;
    const time = valueAt(episodes, TIME, episodes.length - 1);
    if (time === undefined) {
      const outcome = hasState
        ? 'counts from this run, and cannot tell an old row from a new one'
        : 'cannot tell whether it is fresh';
      warn(terminal, `The last episode of "${name}" has no time, so --max-age ${outcome}.`);
    } else if (time > now + CLOCK_SLACK_MS) {
      warn(
        terminal,
        `The last episode of "${name}" lies in the future, at ${formatUtc(time, 'second')}, so --max-age would notice a silence late. Check the clock and the zone (--zone).`,
      );
    }
  }
}

interface AgeCheck {
  report: SeriesReport;
  notices: Notice[];
  /** The episode after which the series was found to be silent, for as long as it is. */
  silentAfter?: number;
}

/**
 * Adds a series' age to its report. `wasSilentAfter` is what the previous run left. A run without
 * a limit, such as one by hand, ends a silence only if it brings a new episode.
 */
export function checkAge(
  given: SeriesReport,
  { episodes, offset }: Stretch,
  limit: AgeLimit | undefined,
  wasSilentAfter?: number,
): AgeCheck {
  const { name } = given;
  const episode = offset + episodes.length;
  if (!limit && (wasSilentAfter ?? episode) === episode)
    return { report: given, notices: [], silentAfter: wasSilentAfter };
  const exact = valueAt(episodes, TIME, episodes.length - 1);
  const time = exact === undefined ? undefined : Math.floor(exact);
  const isRetired = limit?.retired.includes(name);
  const isStale = limit && !isRetired && time !== undefined && limit.now - time > limit.ms;
  const last = time === undefined ? 'has no time' : `is from ${formatUtc(time, 'second')}`;
  const finding = `The last episode ${last}${isStale ? `, more than ${printSpan(limit)} ago` : ''}.`;
  const report = { ...given };
  if (limit && !isRetired) {
    const lastTime = time === undefined ? null : new Date(time).toISOString();
    report.age = { lastTime, stale: time === undefined ? null : Boolean(isStale) };
    if (report.age.stale !== false)
      report.ageInWords = `${isStale ? RULE : 'Age unknown'}: ${finding}`;
  }
  const from = wasSilentAfter ?? (isStale ? episode : undefined);
  if (from === undefined) return { report, notices: [] };

  const resolvedAt = isStale ? null : episode;
  report.firings = [
    ...given.firings,
    { rule: RULE, severity: 'warn', pendingFrom: from, firingFrom: from, resolvedAt },
  ];
  const silentAfter = isStale ? from : undefined;
  if (isStale && wasSilentAfter !== undefined) return { report, notices: [], silentAfter };
  const reason: NoticeReason = isStale ? 'crossed' : 'recovered';
  const news = isStale ? 'has fallen silent' : isRetired ? 'was retired' : 'is no longer silent';
  const notice: Notice = {
    id: digest([RULE, name, episode, time, reason]),
    event: digest([RULE, name, from]),
    reason,
    rule: RULE,
    series: name,
    severity: 'warn',
    episode,
    time,
    message: `${name} ${news}. ${finding}`,
  };
  report.notices = [...given.notices, { rule: RULE, episode, reason }];
  return { report, notices: [notice], silentAfter };
}
