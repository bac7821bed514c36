import type { Notice } from '../../core/alerts/notice';
import { newsOfSeries } from '../../core/alerts/series-events';
import { initialState } from '../../core/rules/engine/advance';
import type { RuleState } from '../../core/rules/engine/replay';
import { covers, isSnoozed, type CompiledRule } from '../../core/rules/rule';
import { checkAge, type AgeLimit } from '../rules/max-age';
import { reportOn, stillOpen, worstOpenStatus, type SeriesReport } from '../rules/report';
import { warnAbout } from '../rules/warnings';
import { warn, type Terminal } from '../terminal';
import type { KeptSeries, State } from './format';
import { begin, reconsider, resume } from './resume';
import { lastTimeOf, trimmed, type JoinedSeries } from './series';

interface StepInput {
  /** The series as the previous run left them. The first run has none. */
  before: State['series'] | undefined;
  /** The same series, with the new episodes appended. */
  joined: ReadonlyMap<string, JoinedSeries>;
  inInput: ReadonlySet<string>;
  rules: CompiledRule[];
  ageLimit?: AgeLimit;
  /** Whether the notices go to Slack or Discord, which get few messages for an event. */
  isChat: boolean;
}

/** Takes every rule through the new episodes. The notices to send come in the order of time. */
export function step(
  { before, joined, inInput, rules, ageLimit, isChat }: StepInput,
  terminal: Terminal,
): { series: State['series']; reports: SeriesReport[]; notices: Notice[] } {
  const pastUntil = before
    ? [...before.values()].reduce((last, each) => Math.max(last, lastTimeOf(each)), -Infinity)
    : Infinity;
  const after = new Map<string, KeptSeries>();
  const reports: SeriesReport[] = [];
  const toSend: Notice[][] = [];
  for (const [name, { news, promptAt, ...series }] of joined) {
    const kept = before?.get(name);
    const earlier = kept ? kept.offset + kept.episodes.length : 0;
    const known = earlier - series.offset;
    const frame = { episodes: series.episodes, offset: series.offset, others: joined };
    const subject = { name, frame, changeAt: news.changeAt };
    const goOn = news.accepted && series.episodes.length === known ? reconsider : resume;
    const states = new Map<string, RuleState>();
    const outcomes = rules
      .filter((rule) => covers(rule, name))
      .map((rule) => {
        const from = series.rules.get(rule.source.name) ?? initialState(earlier);
        const outcome =
          known > 0 ? goOn(rule, subject, from) : begin(rule, subject, from, pastUntil);
        states.set(rule.source.name, outcome.state);
        if (inInput.has(name)) warnAbout(rule, name, frame, outcome, terminal);
        return { rule, ...outcome };
      });
    for (const [rule, { firingFrom }] of series.rules) {
      if (firingFrom === 0 || states.has(rule)) continue;
      warn(
        terminal,
        `Rule "${rule}" no longer runs on "${name}", so its firing ends without a notice.`,
      );
    }
    const { notices, messages, open } = newsOfSeries(
      name,
      series.event,
      outcomes.map(({ rule, raised, replay }) => ({
        rule: rule.source.name,
        raised,
        firings: replay.firings,
        isSnoozed: isSnoozed(rule, lastTimeOf(series)),
      })),
      earlier,
    );
    const ruled: SeriesReport = {
      ...reportOn(name, frame, series.episodes.length - known, outcomes, news, promptAt),
      notices: notices.map(({ rule, episode, reason, change }) => ({
        rule,
        episode,
        reason,
        change,
      })),
      earlier,
    };
    const firesUnseen = !inInput.has(name) && worstOpenStatus([ruled]) !== 'ok';
    if (firesUnseen) warn(terminal, `"${name}" is not in the input, so it still counts as firing.`);
    const { report, silentAfter, ...aged } = checkAge(ruled, series, ageLimit, series.silentAfter);
    if (inInput.has(name) || report.firings.length > 0 || report.age || report.accepted)
      reports.push(report);
    // A silence is an event of its own, or a firing that it keeps open would hide it.
    toSend.push(isChat ? messages : notices, aged.notices);
    const named = stillOpen(ruled).flatMap(({ firingFrom: episode, prompt }) =>
      prompt ? { episode, prompt } : [],
    );
    const firedOn = named.length > 0 ? named : undefined;
    after.set(name, { ...series, rules: states, event: open, silentAfter, firedOn });
  }
  const notices = toSend.flat().sort((a, b) => a.time! - b.time!);
  return { series: trimmed(after, rules), reports, notices };
}
