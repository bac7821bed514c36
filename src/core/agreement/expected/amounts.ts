/** When a number or a date in an answer is the one that was expected. */
import { nearQuantity, roundsTo, valueIn, type Quantity } from '../sentences/units';
import type { Term } from './terms';

const MONEY = /^(?:dollars|euros|sterling|yen)$/;
/** How far a rounded figure or an estimate may lie from the exact one, as a share of it. */
const ROUNDED = 0.002;
const ROUGH = 0.05;

export function yearOf({ date, quantity }: Term): number | undefined {
  if (date) return date.year;
  const isYear =
    quantity &&
    (/^(?:1\d|20)\d\d$/.test(quantity.text) || /commonEra/i.test(quantity.unit?.dimension ?? ''));
  return isYear ? quantity.value : undefined;
}

function isSameAmount(wanted: Quantity, said: Quantity, isRough: boolean): boolean {
  if (wanted.bound && said.bound && wanted.bound !== said.bound) return false;
  if (nearQuantity({ ...wanted, bound: undefined }, { ...said, bound: undefined })) return true;
  const value = valueIn(wanted.unit, said);
  if (value === undefined || (wanted.per && said.per && wanted.per !== said.per)) return false;
  const gap = Math.abs(value - wanted.value) / Math.abs(wanted.value || 1);
  if (isRough) return gap <= ROUGH;
  if ([wanted, said].some(({ unit }) => MONEY.test(unit?.dimension ?? ''))) return false;
  return !Number.isInteger(said.value) && gap <= ROUNDED && roundsTo(value, wanted.value);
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
  const isDated = (term: Term): boolean => !!term.date || yearOf(term) !== undefined;
  return (
    !!(said.quantity ?? said.date) && !/^one$/i.test(said.text) && isDated(wanted) === isDated(said)
  );
}
