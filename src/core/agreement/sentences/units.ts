export interface Unit {
  dimension: string;
  /** The unit's size, in the base unit of its dimension. */
  size: number;
}

export interface Quantity {
  value: number;
  unit?: Unit;
  /** 1 for "more than 5", and -1 for "less than 5". */
  bound?: number;
  /** The period of "$5 a month". */
  per?: Unit;
  /** The word between the number and its unit: the "business" of "5 business days". */
  kind?: string;
  text: string;
}

const SIZES: Record<string, Record<string, number>> = {
  length: {
    'mm millimeter millimetre': 0.001,
    'cm centimeter centimetre': 0.01,
    'm meter metre': 1,
    'km kph kmh kilometer kilometre': 1000,
    'inch inche': 0.0254,
    'ft foot feet': 0.3048,
    'mi mile mph': 1609.344,
    'yd yard': 0.9144,
  },
  mass: {
    'mcg μg microgram': 1e-6,
    'mg milligram': 0.001,
    'g gram': 1,
    'kg kilo kilogram': 1000,
    'oz ounce': 28.349523125,
    'lb lbs': 453.59237,
  },
  volume: {
    'ml milliliter millilitre': 0.001,
    'tsp teaspoon': 0.00492892159375,
    'tbsp tablespoon': 0.01478676478125,
    cup: 0.2365882365,
    'l liter litre': 1,
    gallon: 3.785411784,
  },
  area: { acre: 4046.8564224, 'ha hectare': 10_000 },
  pressure: { kpa: 1, psi: 6.894757, bar: 100 },
  power: { 'w watt': 1, 'kw kilowatt': 1000, 'hp horsepower': 745.7 },
  energy: { 'kj kilojoule': 1, 'kcal calory calorie': 4.184 },
  voltage: { 'v volt': 1 },
  current: { 'amp ampere': 1 },
  time: {
    'ms millisecond': 0.001,
    'sec second': 1,
    'min minute': 60,
    'h hr hrs hour': 3600,
    day: 86_400,
    week: 604_800,
  },
  calendar: { month: 1, year: 12, decade: 120 },
  data: { 'kb kilobyte': 1e3, 'mb megabyte': 1e6, 'gb gigabyte': 1e9, 'tb terabyte': 1e12 },
  dollars: { '$ dollar usd': 1, cent: 0.01 },
  euros: { '€ euro eur': 1 },
  sterling: { '£ gbp': 1 },
  yen: { '¥ yen': 1 },
  celsius: { '°c celsius centigrade': 1 },
  fahrenheit: { '°f fahrenheit': 1 },
  kelvin: { kelvin: 1 },
  share: { '% percent prozent': 0.01 },
  beforeCommonEra: { 'bc bce': 1 },
  commonEra: { 'ad ce': 1 },
  morning: { am: 1 },
  afternoon: { pm: 1 },
};

export const UNITS = new Map<string, Unit>(
  Object.entries(SIZES).flatMap(([dimension, sizes]) =>
    Object.entries(sizes).flatMap(([names, size]) => {
      const unit = { dimension, size };
      return names.split(' ').map((name): [string, Unit] => [name, unit]);
    }),
  ),
);

// A few letters that make no word, as in "rpm" or "mAh", are taken for a unit of their own.
const SYMBOL = /^(?=[A-Za-z]{2,4}$)(?:[^aeiouyAEIOUY]+[^aeiouyA-Z]|[a-z]+[A-Z].*)$/;
const OTHER_UNITS = new Map<string, Unit>();

/** Returns the unit that a word names. `name` is the word in the singular and in lower case. */
export function unitOf(name: string, written: string): Unit | undefined {
  if (UNITS.has(name) || !SYMBOL.test(written)) return UNITS.get(name);
  if (!OTHER_UNITS.has(name)) OTHER_UNITS.set(name, { dimension: name, size: 1 });
  return OTHER_UNITS.get(name);
}

const REPEATING = 12;
const decimalsOf = (value: number): number => String(value).split('.')[1]?.length ?? 0;

/** A fraction that never ends, such as 1/3, equals its rounding to two places or more. */
function sameValue(a: number, b: number): boolean {
  const places = [decimalsOf(a), decimalsOf(b)];
  const [fewer, more] = [Math.min(...places), Math.max(...places)];
  return a === b || (more >= REPEATING && fewer >= 2 && Math.abs(a - b) <= 0.5 / 10 ** fewer);
}

const inBaseUnit = ({ value, unit }: Quantity): number =>
  unit ? Number((value * unit.size).toPrecision(15)) : value;

/** "1 hour 30 minutes" as one quantity, if the second is a smaller unit of the same kind. */
export function joinedQuantity(large: Quantity, small: Quantity): Quantity | undefined {
  if (!large.unit || large.unit.dimension !== small.unit?.dimension) return undefined;
  if (inBaseUnit(small) >= large.unit.size || small.unit.size >= large.unit.size) return undefined;
  const value = Number((inBaseUnit(large) / small.unit.size + small.value).toPrecision(12));
  return { ...small, value, bound: large.bound, text: `${large.text} ${small.text}` };
}

/** A bare number takes the other's unit, and 50% is also 0.5. */
export function sameQuantity(a: Quantity, b: Quantity): boolean {
  if (a.bound !== b.bound || (a.per && b.per && a.per !== b.per)) return false;
  if ([a.kind, b.kind].sort().join() === 'business,calendar') return false;
  const converted = sameValue(inBaseUnit(a), inBaseUnit(b));
  if (a.unit && b.unit) return a.unit.dimension === b.unit.dimension && converted;
  return sameValue(a.value, b.value) || ((a.unit ?? b.unit)?.dimension === 'share' && converted);
}

const MONTH = 30.4 * 86_400;
const CONVERSIONS: Record<string, (value: number) => number> = {
  'calendar time': (months) => months * MONTH,
  'time calendar': (seconds) => seconds / MONTH,
  'fahrenheit celsius': (degrees) => (degrees - 32) / 1.8,
  'celsius fahrenheit': (degrees) => degrees * 1.8 + 32,
};
const ROUNDING_ERROR = 0.02;

/** Returns the value of a quantity in another unit, if it can be put in that unit. */
export function valueIn(unit: Unit | undefined, quantity: Quantity): number | undefined {
  if (!unit || !quantity.unit) return quantity.value;
  const [from, to] = [quantity.unit.dimension, unit.dimension];
  const convert = from === to ? Number : CONVERSIONS[`${from} ${to}`];
  return convert && convert(inBaseUnit(quantity)) / unit.size;
}

/** Whether two values are close enough that one may be a rounding of the other. */
export const isRounding = (a: number, b: number): boolean =>
  Math.abs(a - b) <= ROUNDING_ERROR * Math.abs(a + b) * 0.5;

/** Whether `rounded` is `exact` to as many digits as it shows. */
export function roundsTo(exact: number, rounded: number): boolean {
  const digits = rounded.toExponential().replace(/e.*|\D/g, '').length;
  return Number(exact.toPrecision(digits)) === rounded;
}

/** Like `sameQuantity`, but it allows for the rounding in a conversion: 5 km is 3.1 miles. */
export function nearQuantity(a: Quantity, b: Quantity): boolean {
  if (sameQuantity(a, b)) return true;
  if (!a.unit || !b.unit || a.bound !== b.bound || a.per !== b.per) return false;
  // Metres convert to kilometres, and hours to minutes, without rounding.
  const isDecimal = Number.isInteger(Math.log10(a.unit.size / b.unit.size));
  if (a.unit.dimension === b.unit.dimension && (isDecimal || a.unit.dimension === 'time'))
    return false;
  return (
    isRounding(a.value, valueIn(a.unit, b) ?? NaN) || isRounding(b.value, valueIn(b.unit, a) ?? NaN)
  );
}
