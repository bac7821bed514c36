/** Names that are worked out as a rule reads them, so that they serve series of any age or origin. */
import { valueAt, type Column, type Episodes } from '../../episodes/columns';
import { FULL_SCALE, type Field, type FieldName } from '../../episodes/fields';
import { DEFAULT_EMA_WEIGHT, FAULT_CODES } from '../../episodes/from-scores';
import { leastCi, readShares, restsOnWording } from '../../episodes/shares';
import { WORDS } from '../../episodes/words';

export interface DerivedName extends Field {
  /**
   * It is made from the first of these that a series has. It equals the very first in a series with
   * nothing to correct that by.
   */
  sources: [FieldName, ...FieldName[]];
  /** How many episodes one value is made from, its own included. */
  reach: number;
  /** The result may be the source's own column, so it must not be written to. */
  derive: (episodes: Episodes, source: Column) => Column;
}

/** An older episode would weigh less than a thousandth. */
const EMA_REACH = 21;

/**
 * The stored EMA takes in whatever the wording of unassessed answers scored, and carries it forward.
 * This one counts those pairs as agreeing. Leaving their runs out instead would keep mostly the runs
 * with a conflict, since a conflict is what can be assessed.
 */
function assessedEma(episodes: Episodes, stored: Column): Column {
  const hasEma = episodes.columns.has('ci_ema_out');
  if (hasEma && !episodes.columns.has('unassessed')) return stored;
  const least = new Float64Array(episodes.length);
  const assessed = new Uint8Array(episodes.length);
  return stored.map((ema, at) => {
    const ci = valueAt(episodes, 'ci_out', at);
    const shares = readShares((name) => valueAt(episodes, name, at));
    least[at] = ci === undefined ? NaN : leastCi({ ci, ...shares });
    assessed[at] = Number(!restsOnWording(shares));
    if (ci === undefined || (hasEma && shares.unassessed === undefined)) return ema;
    let [value, assessedWeight, weight] = [0, 0, 1];
    for (let index = Math.max(0, at - EMA_REACH + 1); index <= at; index++) {
      if (Number.isNaN(least[index])) continue;
      value += weight * (least[index]! - value);
      assessedWeight += weight * (assessed[index]! - assessedWeight);
      weight = DEFAULT_EMA_WEIGHT;
    }
    // A value that is low only because little was assessed must not pass for calm.
    return assessed[at] && assessedWeight > 0.5 ? Math.round(value) : NaN;
  });
}

/** A run whose answers came and could not be scored is a fault too, but not the model's. */
function notAnswering({ columns }: Episodes, faults: Column): Column {
  const [codes, failed] = [columns.get('fault_code'), columns.get('failed')];
  if (!codes || !failed) return faults;
  return faults.map((fault, at) =>
    codes[at] === FAULT_CODES.unscored && failed[at]! <= 0.5 ? 0 : fault,
  );
}

export const DERIVED_NAMES: readonly DerivedName[] = [
  {
    short: 'assessed_ema',
    label: WORDS.assessedEma,
    term: 'Assessed EMA',
    kind: 'score',
    highest: FULL_SCALE,
    sources: ['ci_ema_out', 'ci_out'],
    reach: EMA_REACH,
    derive: assessedEma,
  },
  {
    short: 'not_answering',
    label: 'Not answering',
    kind: 'flag',
    highest: 1,
    sources: ['fault'],
    reach: 1,
    derive: notAnswering,
  },
];

export function derivedNamed(name: string): DerivedName | undefined {
  const lower = name.toLowerCase();
  return DERIVED_NAMES.find(({ short }) => short === lower);
}
