import { PERIODS } from '../language/seasons';
import type { RuleSpan, SeasonalFunction } from '../language/tree';
import { isHalfway } from './step';
import { atom, binary, duration, Inexpressible, scalar, type PromQuery } from './syntax';

/** An earlier episode that `ago` or `usual` reads. */
interface Lookback {
  steps: number;
  /** Whether the series' first episode stands in for the one that would have come just before it. */
  takesFirst: boolean;
}

/** The episodes that Waver finds nearest to each earlier period, where they keep to `step`. */
export function lookbacksOf(name: SeasonalFunction, period: RuleSpan, step: number): Lookback[] {
  const lookbacks: Lookback[] = [];
  for (let back = 1; back <= PERIODS[name].most; back++) {
    const exact = 'ms' in period ? (back * period.ms) / step : back * period.episodes;
    if (exact > 1 && isHalfway(exact)) {
      throw new Inexpressible(
        `Its ${name}() looks back to halfway between two episodes ${duration(step)} apart, and PromQL cannot tell which is nearer.`,
      );
    }
    const steps = Math.max(1, Math.round(exact));
    const taken = lookbacks.at(-1)?.steps ?? 0;
    if (steps > taken)
      lookbacks.push({ steps, takesFirst: 'ms' in period && exact <= steps && steps - 1 > taken });
  }
  return lookbacks;
}

/** `valueAt` reads the operand so many steps earlier. */
export function seasonalQuery(
  name: SeasonalFunction,
  lookbacks: readonly Lookback[],
  valueAt: (steps: number) => PromQuery,
  /** Has a sample wherever there was an episode. It is absent if the operand does too. */
  episodeAt?: (steps: number) => PromQuery,
): PromQuery {
  const values = lookbacks.map(({ steps, takesFirst }) => {
    if (!takesFirst) return valueAt(steps);
    const next = valueAt(steps - 1);
    return binary(
      valueAt(steps),
      'or',
      episodeAt ? binary(next, 'unless', episodeAt(steps)) : next,
    );
  });
  if (name === 'ago') return values[0]!;

  // PromQL takes a median across series, so each period becomes one, told apart by a label.
  const { text, shape } = values
    .map((value, index) =>
      atom(`label_replace(${value.text}, "waver_period", "${index + 1}", "", "")`, value.shape),
    )
    .reduce((all, value) => binary(all, 'or', value));
  const median = atom(`quantile without (waver_period) (0.5, ${text})`, shape);
  const known = atom(`count without (waver_period) (${text})`, shape);
  return binary(median, 'and', binary(known, '>=', scalar(PERIODS.usual.fewest)));
}
