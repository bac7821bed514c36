import type { NumberReader } from './numbers';
import { ReadAgain, type Pass } from '../pass';
import { quote } from '../refusal';

// The units are listed, since accepting any suffix would make numbers of labels such as 70b or 4o.
const UNIT =
  /^\s*(?:([$€£¥])\s*([-+\d][\d.,\s']*)|([-+\d][\d.,\s']*?)\s*([nµμum]?s|secs?|seconds?|min|h|tokens?|tok\/s|[kKMG]i?B|bytes|[$€£¥]|USD|EUR|GBP))\s*$/;
const LONGEST_CELL = 40;

/** Splits a cell such as `120 ms` or `$1.20` into its amount and its unit. */
function splitUnit(cell: unknown): { amount: string; unit: string } | undefined {
  const match = typeof cell === 'string' && cell.length <= LONGEST_CELL && UNIT.exec(cell);
  return match
    ? { amount: (match[2] ?? match[3]!).trim(), unit: match[1] ?? match[4]! }
    : undefined;
}

/** Reads a metric's numbers, and passes over a unit if every cell that is not empty has the same. */
export function amountReader(
  pass: Pass,
  column: string,
  numbers: NumberReader,
): NumberReader['read'] {
  const { mixedUnits } = pass.lateFacts;
  if (mixedUnits.has(column)) return (cell) => numbers.read(cell);
  let hasUnit = false;
  let shared: string | undefined;
  let isMixed = false;
  return (cell) => {
    const plain = numbers.read(cell);
    if (Number.isNaN(plain)) return plain;
    const parts = plain === undefined ? splitUnit(cell) : undefined;
    if (parts && !hasUnit) {
      hasUnit = true;
      numbers.speaksForFile = false;
      pass.warn(`Read ${column} without its unit, ${quote(parts.unit)}.`);
    }
    const value = parts ? numbers.read(parts.amount) : plain;
    const unit = parts?.unit ?? '';
    isMixed ||= value === undefined || unit !== (shared ??= unit);
    if (!(hasUnit && isMixed)) return value;
    mixedUnits.add(column);
    throw new ReadAgain();
  };
}
