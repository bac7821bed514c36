import type { Episodes } from '../../episodes/columns';
import { isScore, TIME } from '../../episodes/fields';
import { formatCount } from '../../text';
import { advance, initialState } from '../engine/advance';
import { evaluateCondition } from '../language/evaluation/evaluate';
import { evaluateWhen } from '../language/evaluation/evaluate-when';
import { scoreOfStep } from '../language/evaluation/score-steps';
import { STATE, TRUTH, type Frame } from '../engine/replay';
import { covers, seriesNamedBy, type CompiledRule } from '../rule';
import type { Severity } from '../../check/threshold-check';
import { escalates, summaryOf } from './alerts';
import { excerptsOf, leadOf, type Excerpt } from './excerpt';
import { anchorOf, isInScope, prometheusName, type Scope } from './selectors';
import { DEFAULT_INTERVAL_MS } from './step';
import { canQuote, duration, seriesMatcher } from './syntax';
import { lackOf, type Source, type Timing } from './timings';

interface ExpectedAlert {
  exp_labels: { series?: string; severity: Severity };
  exp_annotations: { summary: string };
}

/** A group of tests, with the keys that a promtool test file has. */
export interface TestGroup {
  name: string;
  interval: string;
  input_series: { series: string; values: string }[];
  alert_rule_test: { eval_time: string; alertname: string; exp_alerts: ExpectedAlert[] }[];
}

/** The episodes that a test checks, numbered from 1, or why there is no test. */
export type Coverage =
  { series: string; from: number; to: number; firings: number } | { untested: string };

const LONGEST_LEAD = 5000;
const SERIES_TRIED = 8;
const MOST_CHECKS = 60;

/** Without a regular step, the tests lay episodes out a minute apart. */
export function testInterval(step: number | undefined): number {
  return step ?? DEFAULT_INTERVAL_MS;
}

/** The engine's states, up to the first unknown that Prometheus would take for a recovery. */
function comparableStates(rule: CompiledRule, frame: Frame): Uint8Array {
  const states = advance(rule, initialState(), frame).replay.states.map(
    (state) => state & ~STATE.blind,
  );
  const when = evaluateWhen(rule.when, frame);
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
          isScore(column) ? scoreOfStep(value) : value,
        ).join(' '),
      })),
  );
}

interface ReplayedExcerpt {
  excerpt: Excerpt;
  length: number;
  /** By series. The first is the excerpt's own; a rule on named series alone has no label. */
  states: [string | undefined, Uint8Array][];
}

function tryOn(rule: CompiledRule, excerpt: Excerpt, scope: Scope): ReplayedExcerpt {
  const stretchOf = (episodes: Episodes): Frame => ({ episodes, offset: 0, firstTime: 0 });
  const others = new Map(
    [...excerpt.series].map(([name, episodes]) => [name, stretchOf(episodes)]),
  );
  const labelled = anchorOf(rule) !== undefined;
  const states: ReplayedExcerpt['states'] = [...others]
    .filter(([name], index) => (labelled ? isInScope(scope, name) : index === 0))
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

/** A test checks the first and last episode, and both sides of each change of state. */
function checkedIndexes({ states, length }: ReplayedExcerpt): number[] {
  const changesAt = (index: number): boolean =>
    states.some(([, each]) => each[index] !== each[index - 1]);
  return Array.from({ length }, (_, index) => index)
    .filter((index) => changesAt(index) || changesAt(index + 1) || index === length - 1)
    .slice(0, MOST_CHECKS);
}

type Trial = ReplayedExcerpt & { series: string };

/** The first excerpt in which the rule fires, or else the longest of the first series that has one. */
function bestTrial(
  rule: CompiledRule,
  sources: readonly Source[],
  context: { columns: readonly string[]; scope: Scope },
  interval: number,
): Trial | undefined {
  let quiet: Trial | undefined;
  for (const source of sources.slice(0, SERIES_TRIED)) {
    let trial: Trial | undefined;
    for (const excerpt of excerptsOf(rule, source, context, interval)) {
      trial = { ...tryOn(rule, excerpt, context.scope), series: source.name };
      if (firingsIn(trial, trial.length) > 0) return trial;
    }
    quiet ??= trial;
  }
  return quiet;
}

export function unitTestFor(
  rule: CompiledRule,
  alertname: string,
  { step, scope, sources }: Timing,
  columns: readonly string[],
): { coverage: Coverage; group?: TestGroup } {
  const untested = (reason: string): { coverage: Coverage } => ({ coverage: { untested: reason } });
  const able = sources.filter((source) => canQuote(source.name) && !lackOf(rule, source));
  if (able.length === 0) return untested('No series that it covers holds what it reads.');
  // promtool would run the rule's alert for that series too, at the step of this test.
  const apart = seriesNamedBy(rule).find((name) => covers(rule, name) && !isInScope(scope, name));
  if (apart !== undefined && anchorOf(rule))
    return untested(`It reads “${apart}”, which it also covers at another step.`);
  const interval = testInterval(step);
  if (leadOf(rule, interval) > LONGEST_LEAD)
    return untested(`It needs more than ${formatCount(LONGEST_LEAD)} episodes before it can fire.`);

  const chosen = bestTrial(rule, able, { columns, scope }, interval);
  if (!chosen) return untested('No episode has every value that it reads.');
  const indexes = checkedIndexes(chosen);
  const length = indexes.at(-1)! + 1;
  const { start } = chosen.excerpt.span;
  return {
    coverage: {
      series: chosen.series,
      from: start + 1,
      to: start + length,
      firings: firingsIn(chosen, length),
    },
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
