import { ROUNDING_NOISE } from '../language/constants';
import { TOLERANCE } from '../language/evaluation/evaluate-truth';
import { nodesOf } from '../language/names';
import { isSeasonal } from '../language/seasons';
import type { RuleSpan, Tree } from '../language/tree';
import { ZSCORE_CAP } from '../language/evaluation/zscore';
import { withoutNoise } from './comparison';
import { lookbacksOf, seasonalQuery } from './seasons';
import { prometheusNamesIn, offsetBy, selectorFor, selector, type Context } from './selectors';
import { requireStep } from './step';
import { atom, binary, duration, Inexpressible, scalar, type PromQuery } from './syntax';

type Window = Extract<Tree, { kind: 'window' }>;

/** A flat history is given this spread, so that no change scores 0 and any change the cap. */
const LEAST_SPREAD = 1e-300;

export function episodesIn(span: RuleSpan, step: number): number {
  return 'episodes' in span ? span.episodes : Math.ceil(span.ms / step);
}

/**
 * A range takes in its left edge in Prometheus 2 and leaves it out in 3. With the edge a
 * millisecond after the last sample that is too old, none falls on it and both agree.
 */
function rangeOf(episodes: number, step: number): string {
  return duration(episodes * step - 1);
}

/** Whether the query for `node` holds a subquery, given a step. */
export function needsSubquery(node: Tree): boolean {
  return node.kind === 'window' && node.name !== 'delta' && !isSeasonal(node.name);
}

/**
 * A subquery reads its gauge at the multiples of the step, while a bare selector reads it now and
 * may see an episode more. This works out a whole condition at the last multiple, so that its parts
 * agree on the current episode. The offset leaves that one point in range in Prometheus 2 and 3.
 */
export function atLastStep({ text, shape }: PromQuery, step: number): PromQuery {
  const range = duration(step);
  return atom(`last_over_time((${text})[${range}:${range}] offset -1ms)`, shape);
}

function canBeUnknown(node: Tree): boolean {
  const divides = node.kind === 'arithmetic' && node.operator === '/';
  return node.kind === 'window' || (divides && prometheusNamesIn(node.right).length > 0);
}

export function windowQuery(
  { name, operand, window }: Window,
  context: Context,
  ago: number,
  valueOf: (tree: Tree, ago: number) => PromQuery,
): PromQuery {
  const names = prometheusNamesIn(operand);
  const witness = names.find(({ series }) => series === undefined) ?? names[0];
  if (!witness) throw new Inexpressible(`Its ${name}() reads no metric.`);
  // PromQL would average a window that is not full yet, so a sample must stand at its start.
  const onceFull = (query: PromQuery, reach: number): PromQuery =>
    reach > 0 ? binary(query, 'and', selectorFor(witness, context, ago + reach)) : query;
  const plain = operand.kind === 'name' && operand.series === undefined;

  // Only the extremes of a gauge are the same however often it is scraped.
  if (context.step === undefined && 'ms' in window && plain && (name === 'min' || name === 'max')) {
    const range = `${selector(operand, context)}[${duration(window.ms - 1)}]${offsetBy(ago)}`;
    return onceFull(atom(`${name}_over_time(${range})`, 'each'), window.ms);
  }

  const step = requireStep(
    context.step,
    'episodes' in window ? 'A window in episodes' : `This use of ${name}()`,
  );
  if (isSeasonal(name)) {
    return seasonalQuery(
      name,
      lookbacksOf(name, window, step),
      (steps) => valueOf(operand, ago + steps * step),
      nodesOf(operand).some(canBeUnknown)
        ? (steps) => selectorFor(witness, context, ago + steps * step)
        : undefined,
    );
  }
  const episodes = episodesIn(window, step);
  const reach = ('episodes' in window ? episodes - 1 : episodes) * step;
  // A range would hold every scrape. A subquery takes one sample a step, and so each episode once.
  const overTime = (summary: string, earlier: number): PromQuery => {
    const inner = valueOf(operand, 0);
    const subject = operand.kind === 'name' ? inner.text : `(${inner.text})`;
    const range = `${subject}[${rangeOf(episodes, step)}:${duration(step)}]`;
    return atom(`${summary}_over_time(${range}${offsetBy(earlier)})`, inner.shape);
  };

  if (name === 'delta') {
    if (nodesOf(operand).some(canBeUnknown))
      throw new Inexpressible(
        'PromQL cannot find the first known value in a window, which delta() of a window or a quotient needs.',
      );
    const last = valueOf(operand, ago);
    const raw = binary(last, '-', valueOf(operand, ago + (episodes - 1) * step));
    const change = context.needsExactZero ? withoutNoise(raw, last, ROUNDING_NOISE) : raw;
    return 'episodes' in window ? change : onceFull(change, reach);
  }
  if (name === 'zscore') {
    const before = (summary: string): PromQuery => overTime(summary, ago + step);
    const value = valueOf(operand, ago);
    const distance = withoutNoise(binary(value, '-', before('avg')), value, TOLERANCE);
    const { text, shape } = before('stddev');
    const score = binary(distance, '/', atom(`clamp_min(${text}, ${LEAST_SPREAD})`, shape));
    const capped = atom(`clamp(${score.text}, ${-ZSCORE_CAP}, ${ZSCORE_CAP})`, score.shape);
    return onceFull(binary(capped, 'and', binary(before('count'), '>', scalar(1))), reach + step);
  }
  return onceFull(overTime(name === 'count' ? 'sum' : name, ago), reach);
}
