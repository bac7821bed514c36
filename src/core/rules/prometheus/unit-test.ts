import type { Episodes } from '../../episodes/columns';
import { FULL_SCALE, isScore, TIME } from '../../episodes/fields';
import { formatCount } from '../../text';
import { advance, initialState } from '../engine/advance';
import { evaluateCondition } from '../language/evaluate';
import { STATE, TRUTH, type Frame } from '../engine/replay';
import { covers, lacksIn, treesOf, type CompiledRule } from '../rule';
import type { Severity } from '../../check/threshold-check';
import { escalates, summaryOf } from './alerts';
import { excerptsOf, leadOf, type Excerpt, type ShownSeries } from './excerpt';
import { prometheusName, prometheusNamesIn, type Context } from './selectors';
import { canQuote, duration, seriesMatcher } from './syntax';

interface ExpectedAlert {
  exp_labels: { series?: string; severity: Severity };
  exp_annotations: { summary: string };
}

/** As it stands in a promtool test file. */
export interface TestGroup {
  name: string;
  interval: string;
  input_series: { series: string; values: string }[];
  alert_rule_test: { eval_time: string; alertname: string; exp_alerts: ExpectedAlert[] }[];
}

/** The episodes that a test checks, numbered from 1, or why there is no test. */
export type Coverage = { from: number; to: number; firings: number } | { untested: string };

const LONGEST_LEAD = 3000;
const MOST_CHECKS = 60;

/** Without a regular step, the tests lay episodes out a minute apart. */
export function testInterval(step: number | undefined): number {
  return step ?? 60_000;
}

/** The engine's states, up to the first unknown that Prometheus would take for a recovery. */
function comparableStates(rule: CompiledRule, frame: Frame): Uint8Array {
  const states = advance(rule, initialState(), frame).replay.states.map(
    (state) => state & ~STATE.blind,
  );
  const when = evaluateCondition(rule.when, frame);
  const clear = rule.clearWhen && evaluateCondition(rule.clearWhen, frame);
  const end = states.findIndex(
    (state, index) =>
      (state !== STATE.quiet && when[index] === TRUTH.unknown) ||
      (state >= STATE.firing && when[index] === TRUTH.false && clear?.[index] === TRUTH.unknown),
  );
  return end < 0 ? states : states.subarray(0, end);
}

function inputSeries({ series }: Excerpt, length: number): TestGroup['input_series'] {
  return [...series].flatMap(([name, { columns }]) =>
    [...columns]
      .filter(([column]) => column !== TIME)
      .map(([column, values]) => ({
        series: `${prometheusName(column)}{${seriesMatcher([name])}}`,
        values: Array.from(values.subarray(0, length), (value) =>
          isScore(column) ? value / FULL_SCALE : value,
        ).join(' '),
      })),
  );
}

interface ReplayedExcerpt {
  excerpt: Excerpt;
  length: number;
  /** By series. The first is the one on screen; a rule on named series alone has no label. */
  states: [string | undefined, Uint8Array][];
}

function tryOn(rule: CompiledRule, excerpt: Excerpt): ReplayedExcerpt {
  const stretchOf = (episodes: Episodes): Frame => ({ episodes, offset: 0, firstTime: 0 });
  const others = new Map(
    [...excerpt.series].map(([name, episodes]) => [name, stretchOf(episodes)]),
  );
  const labelled = treesOf(rule)
    .flatMap(prometheusNamesIn)
    .some(({ series }) => series === undefined);
  const states: ReplayedExcerpt['states'] = [...others]
    .filter(([name], index) => (labelled ? covers(rule.source, name) : index === 0))
    .map(([name, own]) => [
      labelled ? name : undefined,
      comparableStates(rule, { ...own, others }),
    ]);
  const length = Math.min(...states.map(([, each]) => each.length));
  return { excerpt, length, states };
}

function firingsIn({ states }: ReplayedExcerpt, length: number): number {
  return states[0]![1]
    .subarray(0, length)
    .filter(
      (state, index, all) =>
        state >= STATE.firing && (all[index - 1] ?? STATE.quiet) < STATE.firing,
    ).length;
}

function expectedAt(
  rule: CompiledRule,
  { states }: ReplayedExcerpt,
  index: number,
): ExpectedAlert[] {
  return states.flatMap(([series, each]) => {
    const severities: Severity[] = each[index]! >= STATE.firing ? [rule.severity] : [];
    if (each[index] === STATE.critical && escalates(rule)) severities.push('critical');
    return severities.map((severity) => ({
      exp_labels: { series, severity },
      exp_annotations: { summary: summaryOf(rule) },
    }));
  });
}

/** Both ends, and both sides of each change of state. */
function checkedIndexes({ states, length }: ReplayedExcerpt): number[] {
  const changesAt = (index: number): boolean =>
    states.some(([, each]) => each[index] !== each[index - 1]);
  return Array.from({ length }, (_, index) => index)
    .filter((index) => changesAt(index) || changesAt(index + 1) || index === length - 1)
    .slice(0, MOST_CHECKS);
}

export function unitTestFor(
  rule: CompiledRule,
  alertname: string,
  source: ShownSeries | undefined,
  context: Pick<Context, 'columns' | 'step'>,
): { coverage: Coverage; group?: TestGroup } {
  const untested = (reason: string): { coverage: Coverage } => ({ coverage: { untested: reason } });
  if (!source) return untested('No series is chosen.');
  if (!covers(rule.source, source.name)) return untested('It does not cover this series.');
  if (!canQuote(source.name)) return untested('The name of this series has a broken character.');
  const [lack] = lacksIn(rule, { columns: [...source.frame.episodes.columns.keys()], timed: true });
  if (lack) return untested(lack);
  const interval = testInterval(context.step);
  if (leadOf(rule, interval) > LONGEST_LEAD)
    return untested(`It needs more than ${formatCount(LONGEST_LEAD)} episodes before it can fire.`);

  let trial: ReplayedExcerpt | undefined;
  for (const excerpt of excerptsOf(rule, source, context, interval)) {
    trial = tryOn(rule, excerpt);
    if (firingsIn(trial, trial.length) > 0) break;
  }
  if (!trial) return untested('No episode has every value that it reads.');

  const chosen = trial;
  const indexes = checkedIndexes(chosen);
  const length = indexes.at(-1)! + 1;
  const { start } = chosen.excerpt.span;
  return {
    coverage: { from: start + 1, to: start + length, firings: firingsIn(chosen, length) },
    group: {
      name: alertname,
      interval: duration(interval),
      input_series: inputSeries(chosen.excerpt, length),
      alert_rule_test: indexes.map((index) => ({
        eval_time: duration(index * interval),
        alertname,
        exp_alerts: expectedAt(rule, chosen, index),
      })),
    },
  };
}
