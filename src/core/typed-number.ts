import { shiftDigits } from './rules/language/decimal';

const POWERS: Record<string, number> = { k: 3, K: 3, M: 6, B: 9 };

/** The first that fits decides, so 12,345 is read as the app prints it. */
const NOTATIONS = [
  /^(?<whole>[1-9]\d{0,2}(?:,\d{3})+)(?:\.(?<fraction>\d*))?$/,
  /^(?<whole>[1-9]\d{0,2}(?:[\s'’_]\d{3})+)(?:[.,](?<fraction>\d+))?$/,
  /^(?<whole>\d*)(?:[.,](?<fraction>\d*))?$/,
  /^(?<whole>[1-9]\d{0,2}(?:\.\d{3})+)(?:,(?<fraction>\d+))?$/,
];

// "29,", "29,00" and "29.000" may mean 29, but also 29,000 half typed or in German.
const DOUBTFUL = /,$|^[1-9]\d{0,2}(?:,00?|\.000)$/;

/**
 * Reads a number as people type it: 29,000, 29 000, 30k, 0,5 or 1e3. The result is multiplied by ten
 * to the `power`. It is undefined for text that is no number, or may well mean another. Where the
 * `most` that it can be is under a thousand, as for a temperature, 1.000 and 1,0 can only mean 1.
 */
export function readTypedNumber(
  text: string,
  power: number = 0,
  most: number = Infinity,
): number | undefined {
  const [, sign, digits = '', exponent = '', suffix = ''] =
    /^([-−+]?)([\d.,](?:[\d.,'’_\s]*[\d.,])?)([eE][-+]?\d{1,4})?\s?([kKMB]?)$/.exec(text.trim()) ??
    [];
  const parts = NOTATIONS.map((notation) => notation.exec(digits)?.groups).find(Boolean);
  if (!parts || !/\d/.test(digits) || (most >= 1000 && DOUBTFUL.test(digits))) return undefined;
  const plain = `${parts.whole!.replace(/\D/g, '')}.${parts.fraction ?? ''}${exponent}`;
  const size = Number(shiftDigits(plain, power + (POWERS[suffix] ?? 0)));
  if (!Number.isFinite(size)) return undefined;
  return sign && sign !== '+' ? -size : size;
}
