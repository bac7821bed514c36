/** When a number or a date in an answer is the one that was expected. */
import { sameQuantity, type Quantity, type Unit } from '../sentences/units';
import type { Term } from './terms';

const MONEY = /^(?:dollars|euros|sterling|yen)$/;
/** How far a rounded or converted figure may lie from the exact one, as a share of it. */
const ROUNDED = 0.002;
const CONVERTED = 0.01;
const ROUGH = 0.05;

export const isTimeOfDay = (unit?: Unit): boolean =>
  /^(?:morning|afternoon)$/.test(unit?.dimension ?? '');

export function yearOf({ date, quantity }: Term): number | undefined {
  if (date) return date.year;
  const isYear =
    quantity &&
    (/^(?:1\d|20)\d\d$/.test(quantity.text) || /commonEra/i.test(quantity.unit?.dimension ?? ''));
  return isYear ? quantity.value : undefined;
}

/** Returns the value of `said` in the unit of `wanted`, if it can be put in that unit. */
function inUnitOf(wanted: Quantity, { value, unit }: Quantity): number | undefined {
  if (!wanted.unit || !unit) return value;
  const [from, to] = [unit.dimension, wanted.unit.dimension];
  if (from === to) return (value * unit.size) / wanted.unit.size;
  if (from === 'fahrenheit' && to === 'celsius') return (value - 32) / 1.8;
  return from === 'celsius' && to === 'fahrenheit' ? value * 1.8 + 32 : undefined;
}

/** Whether `rounded` is `exact` to as many digits as it shows. */
function isRoundingOf(rounded: number, exact: number): boolean {
  const digits = rounded.toExponential().replace(/e.*|\D/g, '').length;
  return Number(exact.toPrecision(digits)) === rounded;
}

function isSameAmount(wanted: Quantity, said: Quantity, isRough: boolean): boolean {
  if (wanted.bound && said.bound && wanted.bound !== said.bound) return false;
  if (sameQuantity({ ...wanted, bound: undefined }, { ...said, bound: undefined })) return true;
  const value = inUnitOf(wanted, said);
  if (value === undefined || (wanted.per && said.per && wanted.per !== said.per)) return false;
  const gap = Math.abs(value - wanted.value) / Math.abs(wanted.value || 1);
  if (isRough) return gap <= ROUGH;
  if ([wanted, said].some(({ unit }) => MONEY.test(unit?.dimension ?? ''))) return false;
  const power = Math.log10(value / said.value);
  const isOtherSystem = value !== said.value && Math.abs(power - Math.round(power)) > 1e-9;
  if (isOtherSystem && wanted.unit?.dimension !== 'time') return gap <= CONVERTED;
  return !Number.isInteger(said.value) && gap <= ROUNDED && isRoundingOf(wanted.value, value);
}

/** `isRough` says that the expected text gives its number as an estimate. */
export function isSameFigure(wanted: Term, said: Term, isRough: boolean): boolean {
  if (wanted.date) {
    const { day, month, year } = wanted.date;
    return (
      said.date?.month === month &&
      (day === undefined || day === said.date.day) &&
      // A day and a month are the same date where the year goes without saying.
      (year === undefined || year === said.date.year || (!said.date.year && day !== undefined))
    );
  }
  if (said.date) return wanted.key === said.date.month || wanted.key === String(said.date.year);
  if (!wanted.quantity || !said.quantity) return wanted.key === said.key;
  return isSameAmount(wanted.quantity, said.quantity, isRough && yearOf(wanted) === undefined);
}

/** Whether `said` is a figure of the sort of `wanted`, so that it could stand in its place. */
export function isRivalFigure(wanted: Term, said: Term): boolean {
  if (wanted.date) return said.date !== undefined;
  if ((yearOf(wanted) === undefined) !== (yearOf(said) === undefined)) return false;
  if (!said.quantity) return said.date !== undefined && yearOf(wanted) !== undefined;
  if (isTimeOfDay(wanted.quantity?.unit)) return isTimeOfDay(said.quantity.unit);
  return (
    wanted.quantity?.unit?.dimension === said.quantity.unit?.dimension || !wanted.quantity?.unit
  );
}
