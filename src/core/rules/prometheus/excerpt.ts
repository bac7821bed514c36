import { missingColumn, viewOf, type Episodes, type Span } from '../../episodes/columns';
import { isScore, TIME } from '../../episodes/fields';
import { advance, initialState } from '../engine/advance';
import { evaluateNumber } from '../language/evaluation/evaluate';
import { partsOf } from '../language/names';
import { firstStepFrom } from '../language/evaluation/score-steps';
import { isSeasonal, PERIODS } from '../language/seasons';
import type { Tree } from '../language/tree';
import { treesOf, type CompiledRule } from '../rule';
import { columnNamed, isInScope, prometheusNamesIn, type Context } from './selectors';
import { isOneStep } from './step';
import type { Source } from './timings';
import { episodesIn } from './windows';

/** A stretch without gaps of everything that a rule reads, by series, one step apart from time 0. */
export interface Excerpt {
  span: Span;
  series: Map<string, Episodes>;
}

const EPISODES_AFTER_LEAD = 200;
const EPISODES_BEFORE_PENDING = 5;
const FIRINGS_TRIED = 12;

/** A test takes in every period of `usual` only if that needs no more episodes than this. */
const LONGEST_FULL_LEAD = 1000;

/** How many episodes back a tree reads, with the most or the fewest periods that `usual` takes. */
export function reachOf(tree: Tree, step: number, periods: 'most' | 'fewest'): number {
  const inner = Math.max(0, ...partsOf(tree).map((part) => reachOf(part, step, periods)));
  if (tree.kind !== 'window') return inner;
  const times = isSeasonal(tree.name) ? PERIODS[tree.name][periods] : 1;
  return inner + times * episodesIn(tree.window, step) + 1;
}

/** How many episodes it may take to fill the rule's windows and wait out its `for`. */
export function leadOf(rule: CompiledRule, step: number): number {
  const reach = (periods: 'most' | 'fewest'): number =>
    Math.max(...treesOf(rule).map((tree) => reachOf(tree, step, periods)));
  const wait = rule.for ? episodesIn(rule.for, step) : 0;
  return reach(reach('most') > LONGEST_FULL_LEAD ? 'fewest' : 'most') + wait;
}

/** What the rule reads, as it stands at each episode of the source. */
function inputsOf(
  rule: CompiledRule,
  { name, frame }: Source,
  { columns, scope }: Pick<Context, 'columns' | 'scope'>,
): Map<string, Episodes> {
  const { length } = frame.episodes;
  const names = treesOf(rule).flatMap(prometheusNamesIn);
  const inputs = new Map<string, Episodes>();
  for (const series of new Set([name, ...names.flatMap((node) => node.series ?? [])])) {
    const episodes: Episodes = { length, columns: new Map() };
    for (const node of names) {
      // Prometheus also runs the rule on a named series that it covers.
      const wanted = node.series === undefined ? isInScope(scope, series) : node.series === series;
      const column = columnNamed(node.name, columns);
      if (!wanted || episodes.columns.has(column)) continue;
      const values = evaluateNumber(
        { ...node, series: series === name ? undefined : series },
        frame,
      );
      episodes.columns.set(
        column,
        isScore(column)
          ? Float32Array.from(
              values.map((value) => (Number.isNaN(value) ? NaN : firstStepFrom(value))),
            )
          : values,
      );
    }
    inputs.set(series, episodes);
  }
  return inputs;
}

function runsWithoutGaps(
  inputs: Map<string, Episodes>,
  own: Episodes,
  step: number | undefined,
): Span[] {
  const columns = [...inputs.values()].flatMap((episodes) => [...episodes.columns.values()]);
  const times = own.columns.get(TIME);
  const runs: Span[] = [];
  for (let index = 0; index < own.length; index++) {
    if (columns.some((column) => Number.isNaN(column[index]))) continue;
    const last = runs.at(-1);
    const follows =
      last?.end === index &&
      (!times || !step || isOneStep(times[index]! - times[index - 1]!, step));
    if (follows) last.end++;
    else runs.push({ start: index, end: index + 1 });
  }
  return runs;
}

/** Stretches worth testing: around the first firings, critical ones first, then the longest run. */
export function* excerptsOf(
  rule: CompiledRule,
  source: Source,
  context: Pick<Context, 'columns' | 'scope'>,
  interval: number,
): Generator<Excerpt> {
  const inputs = inputsOf(rule, source, context);
  const runs = runsWithoutGaps(inputs, source.frame.episodes, source.step);
  if (runs.length === 0) return;
  const lead = leadOf(rule, interval);
  const excerptAt = (run: Span, index: number): Excerpt => {
    const start = Math.max(run.start, index - lead - EPISODES_BEFORE_PENDING);
    const span = { start, end: Math.min(run.end, start + lead + EPISODES_AFTER_LEAD) };
    const times = missingColumn(TIME, span.end - start).map((_, position) => position * interval);
    const series = new Map([...inputs].map(([name, episodes]) => [name, viewOf(episodes, span)]));
    for (const episodes of series.values()) episodes.columns.set(TIME, times);
    return { span, series };
  };

  const { firings } = advance(rule, initialState(), source.frame).replay;
  const firstOf = (episodes: Int32Array): Int32Array =>
    episodes
      .subarray(0, firings.length)
      .filter((episode) => episode > 0)
      .subarray(0, FIRINGS_TRIED);
  for (const episode of [...firstOf(firings.criticalFrom), ...firstOf(firings.firingFrom)]) {
    const run = runs.find(({ start, end }) => start < episode && episode <= end);
    if (run) yield excerptAt(run, episode - 1);
  }
  const longest = runs.reduce((best, run) =>
    run.end - run.start > best.end - best.start ? run : best,
  );
  yield excerptAt(longest, longest.start);
}
