/** Finds the unit in a cell such as `120 ms` or `$1.20`, and says how units relate. */

export interface Amount {
  /** The number, as it is written. */
  digits: string;
  /** What the number is multiplied by, as in `1.2 K`. */
  multiplier: number;
  /** The unit. It is empty in `1.2 K`. */
  unit: string;
}

/** Units of one family convert to each other by their sizes. */
export interface Measure {
  family: string;
  size: number;
}

const LONGEST_CELL = 40;
const CELL = /^\s*([-+]?)([$€£¥]?)\s*([-+\d](?:[\d.,\s']*[\d.])?)(\s*)([^\d\s.,'][^]*?)?\s*$/;

const DAY = 86_400;
const SECONDS: [RegExp, number][] = [
  [/^ns$/, 1e-9],
  [/^[µμu]s$/, 1e-6],
  [/^ms$/, 1e-3],
  [/^(s|secs?|seconds?)$/, 1],
  [/^(mins?|minutes?)$/, 60],
  [/^(h|hours?)$/, 3600],
  [/^days?$/, DAY],
  [/^weeks?$/, 7 * DAY],
  [/^years?$/, 365 * DAY],
];
const PREFIXES: Record<string, number> = {
  ...{ n: 1e-9, µ: 1e-6, μ: 1e-6, m: 1e-3, k: 1e3, K: 1e3, M: 1e6, G: 1e9, T: 1e12, P: 1e15 },
  ...{ ki: 2 ** 10, Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30, Ti: 2 ** 40, Pi: 2 ** 50 },
};
const PREFIXED = /^([kKMGTP]i|[nµμmkKMGTP])?((?:[Bbp]|bit)(?:\/s|ps)?|Wh?|VA?|Ah?|Hz|J|g|m|L|Ω)$/;
const MULTIPLIERS: Record<string, number> = {
  ...{ K: 1e3, M: 1e6, B: 1e9, T: 1e12 },
  ...{ Mil: 1e6, Bil: 1e9, Tri: 1e12 },
};
// A lone B is bytes, so the short multipliers count only before a unit or after a currency.
const MULTIPLIED = /^(?:(K|Mil|Bil|Tri)$|([KMBT])(?:\s+(.+)|([$€£¥]))$)/;

// These are listed, since accepting any suffix would make numbers of labels such as 70b or 4o.
const CLOSE_UNIT =
  /^([nµμum]?s|secs?|seconds?|min|h|tokens?|tok\/s|[kKMG]i?B|bytes|[$€£¥]|USD|EUR|GBP|°[CF]?)$/;
const RATE = /^\p{L}+\/(s|sec|m|min|h)$/u;

export function measureOf(unit: string): Measure {
  const seconds = SECONDS.find(([spelling]) => spelling.test(unit));
  if (seconds) return { family: 's', size: seconds[1] };
  const [, prefix = '', family = unit] = PREFIXED.exec(unit === 'bytes' ? 'B' : unit) ?? [];
  return { family, size: PREFIXES[prefix] ?? 1 };
}

/** Rounding keeps 1.1 s from becoming 1100.0000000000002 ms. */
export function scaled(value: number, factor: number): number {
  return factor === 1 ? value : Number((value * factor).toPrecision(15));
}

function isKnown(unit: string): boolean {
  return !unit || RATE.test(unit) || PREFIXED.test(unit) || measureOf(unit).family === 's';
}

/** `takesAnyUnit` is for a tool that lets its users make units up. */
export function amountIn(cell: unknown, takesAnyUnit: boolean): Amount | undefined {
  const match = typeof cell === 'string' && cell.length <= LONGEST_CELL && CELL.exec(cell);
  if (!match) return undefined;
  const [, sign = '', currency = '', number = '', space, suffix = ''] = match;
  const written = suffix + currency;
  if (!written || (currency && !/^[KMBT]?$/.test(suffix))) return undefined;
  const [multiplied, lone, short, after, money] = MULTIPLIED.exec(written) ?? [];
  const unit = multiplied ? (after ?? money ?? '') : written;
  const isUnit =
    CLOSE_UNIT.test(unit) ||
    ((space || (multiplied && unit)) && isKnown(unit)) ||
    (takesAnyUnit && (space || unit.startsWith('%')) && !/\d/.test(unit));
  if (!isUnit) return undefined;
  return { digits: sign + number, multiplier: MULTIPLIERS[lone ?? short ?? ''] ?? 1, unit };
}
