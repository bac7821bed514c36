import type { Notice } from '../../core/alerts/notice';
import { initialState } from '../../core/rules/engine/advance';
import type { RuleState } from '../../core/rules/engine/replay';
import { covers, type CompiledRule } from '../../core/rules/rule';
import { reportOn, worstOpenStatus, type SeriesReport } from '../rules/report';
import { warnAbout } from '../rules/warnings';
import { warn, type Terminal } from '../terminal';
import type { KeptSeries, State } from './format';
import { begin, resume } from './resume';
import { lastTimeOf, trimmed } from './series';

interface StepInput {
  /** The series as the previous run left them. The first run has none. */
  before: State['series'] | undefined;
  /** The same series, with the new episodes appended. */
  joined: State['series'];
  inInput: ReadonlySet<string>;
  rules: CompiledRule[];
}

/** Takes every rule through the new episodes. The notices come in the order of time. */
export function step(
  { before, joined, inInput, rules }: StepInput,
  terminal: Terminal,
): { series: State['series']; reports: SeriesReport[]; notices: Notice[] } {
  const pastUntil = before
    ? [...before.values()].reduce((last, each) => Math.max(last, lastTimeOf(each)), -Infinity)
    : Infinity;
  const after = new Map<string, KeptSeries>();
  const reports: SeriesReport[] = [];
  const raised: Notice[][] = [];
  for (const [name, series] of joined) {
    const known = before?.get(name)?.episodes.length ?? 0;
    const frame = { episodes: series.episodes, offset: series.offset, others: joined };
    const states = new Map<string, RuleState>();
    const outcomes = rules
      .filter((rule) => covers(rule, name))
      .map((rule) => {
        const from = series.rules.get(rule.source.name) ?? initialState(series.offset + known);
        const outcome =
          known > 0 ? resume(rule, name, from, frame) : begin(rule, name, from, frame, pastUntil);
        states.set(rule.source.name, outcome.state);
        if (inInput.has(name)) warnAbout(rule, name, frame, outcome, terminal);
        return { rule: rule.source.name, ...outcome };
      });
    for (const [rule, { firingFrom }] of series.rules) {
      if (firingFrom === 0 || states.has(rule)) continue;
      warn(
        terminal,
        `Rule "${rule}" no longer runs on "${name}", so its firing ends without a notice.`,
      );
    }
    const notices = outcomes.flatMap((each) => each.notices).sort((a, b) => a.episode - b.episode);
    const report: SeriesReport = {
      ...reportOn(name, series.episodes.length - known, outcomes),
      notices: notices.map(({ rule, episode, reason }) => ({ rule, episode, reason })),
      earlier: series.offset + known,
    };
    const firesUnseen = !inInput.has(name) && worstOpenStatus([report]) !== 'ok';
    if (firesUnseen) warn(terminal, `"${name}" is not in the input, so it still counts as firing.`);
    if (inInput.has(name) || firesUnseen) reports.push(report);
    raised.push(notices);
    after.set(name, { ...series, rules: states });
  }
  const notices = raised.flat().sort((a, b) => a.time! - b.time!);
  return { series: trimmed(after, rules), reports, notices };
}
