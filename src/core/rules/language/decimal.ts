/** Moves the decimal point in the digits, since 0.07 * 100 is not 7 in floating point. */
export function shiftDigits(digits: string, places: number): string {
  const [mantissa, exponent = '0'] = digits.toLowerCase().split('e');
  return `${mantissa}e${BigInt(exponent) + BigInt(places)}`;
}

/** Text that reads back as exactly this number. */
export function printNumber(value: number, percent: boolean): string {
  if (!percent || !Number.isFinite(value)) return `${value}`;
  const exact = shiftDigits(`${value}`, 2);
  const plain = `${Number(exact)}`;
  return `${Number(shiftDigits(plain, -2)) === value ? plain : exact}%`;
}

/** Without the noise that arithmetic leaves; the change is too small for a comparison to see. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(13));
}
