import { nodesOf } from '../language/names';
import { isSeasonal } from '../language/seasons';
import type { RuleSpan, Tree } from '../language/tree';
import { prometheusNamesIn, offsetBy, selectorFor, selector, type Context } from './selectors';
import { requireStep } from './step';
import { atom, binary, duration, Inexpressible, scalar, type PromQuery } from './syntax';

type Window = Extract<Tree, { kind: 'window' }>;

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
  if (isSeasonal(name)) throw new Inexpressible(`PromQL has nothing that matches ${name}().`);
  const names = prometheusNamesIn(operand);
  const witness = names.find(({ series }) => series === undefined) ?? names[0];
  if (!witness) throw new Inexpressible(`Its ${name}() reads no metric.`);
  // PromQL would average a window that is not full yet, so a sample must stand at its start.
  const onceFull = (query: PromQuery, reach: number): PromQuery =>
    reach > 0 ? binary(query, 'and', selectorFor(witness, context, ago + reach)) : query;
  const plain = operand.kind === 'name' && operand.series === undefined;
  const aggregate = name === 'count' ? 'sum' : name;

  if (
    context.step === undefined &&
    'ms' in window &&
    plain &&
    name !== 'delta' &&
    name !== 'zscore'
  ) {
    const range = `${selector(operand, context)}[${duration(window.ms - 1)}]${offsetBy(ago)}`;
    return onceFull(atom(`${aggregate}_over_time(${range})`, 'each'), window.ms);
  }

  const step = requireStep(
    context.step,
    'episodes' in window ? 'A window in episodes' : `This use of ${name}()`,
  );
  const episodes = episodesIn(window, step);
  const reach = ('episodes' in window ? episodes - 1 : episodes) * step;
  const overTime = (summary: string, earlier: number): PromQuery => {
    const inner = plain ? atom(selector(operand, context), 'each') : valueOf(operand, 0);
    const range = plain
      ? `${inner.text}[${rangeOf(episodes, step)}]`
      : `(${inner.text})[${rangeOf(episodes, step)}:${duration(step)}]`;
    return atom(`${summary}_over_time(${range}${offsetBy(earlier)})`, inner.shape);
  };

  if (name === 'delta') {
    if (nodesOf(operand).some(canBeUnknown))
      throw new Inexpressible(
        'PromQL cannot find the first known value in a window, which delta() of a window or a quotient needs.',
      );
    const change = binary(
      valueOf(operand, ago),
      '-',
      valueOf(operand, ago + (episodes - 1) * step),
    );
    return 'episodes' in window ? change : onceFull(change, reach);
  }
  if (name === 'zscore') {
    const distance = binary(valueOf(operand, ago), '-', overTime('avg', ago + step));
    const spread = binary(overTime('stddev', ago + step), '!=', scalar(0));
    return onceFull(binary(distance, '/', spread), reach + step);
  }
  return onceFull(overTime(aggregate, ago), reach);
}
