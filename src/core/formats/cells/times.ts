import { isMissing } from './numbers';
import { ReadAgain, type Pass } from '../pass';
import { quote, Refusal, type Expectation } from '../refusal';
import { parseOffset, wallClockIn } from './zones';

const EXPECTED = 'a time such as 2026-03-01T10:00:00Z, or epoch seconds or milliseconds';
export const LATEST_TIME = Date.UTC(9999, 11, 31);
const EARLIEST_TIME = Date.UTC(1000, 0, 2);
// Spreadsheets count days from 1900. These are their numbers for the first days of 1970 and 2100.
const DAY_OF_1970 = 25_569;
const DAY_OF_2100 = 73_051;

const ISO_UTC = /^[1-8]\d{3}-\d\d-([01]\d|2[0-8])T\d\d:\d\d:\d\d(\.\d{3})?Z$/;
const COMPACT = /^((?:19|20)\d\d)(0\d|1[0-2])([0-3]\d)(?:T?(\d\d)(\d\d)(\d\d)(Z|[+-]\d{4})?)?$/;
const CLOCK =
  /(?:T|,?\s+(?:at\s+)?)(\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\.?)?\s*([a-z]*(?:[+-][\d:]+)?)(?:\s*\(.*\)|\s+UTC)?$/i;
const NUMERIC_DATE = /^(\d{1,4})[-/.] ?(\d\d?)[-/.] ?(\d{1,4})\.?$/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+/i;
const MONTHS = [
  'january',
  'february',
  'march',
  'april',
  'may',
  'june',
  'july',
  'august',
  'september',
  'october',
  'november',
  'december',
];

function midnight(yearText: string, month: number, day: number): number {
  const written = Number(yearText);
  const year = yearText.length === 2 ? written + (written < 69 ? 2000 : 1900) : written;
  const time = Date.UTC(year, month - 1, day);
  const exists = month >= 1 && month <= 12 && new Date(time).getUTCDate() === day;
  return exists && year >= 1000 ? time : NaN;
}

function dateWithMonthName(text: string): number {
  const parts = text
    .replace(WEEKDAY, '')
    .toLowerCase()
    .split(/[\s,./-]+/);
  const name = parts.find((part) => /^[a-z]{3,}$/.test(part));
  const [first, second, extra] = parts
    .filter((part) => part !== name)
    .map((part) => part.replace(/(st|nd|rd|th)$/, ''));
  if (!name || !first || !second || extra) return NaN;
  const month = MONTHS.findIndex((each) => each.startsWith(name)) + 1;
  return first.length === 4
    ? midnight(first, month, Number(second))
    : midnight(second, month, Number(first));
}

function sinceMidnight([, hours, minutes, seconds = '0', fraction, half]: string[]): number {
  let hour = Number(hours);
  if (hour > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 60) return NaN;
  if (half) hour = (hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0);
  const milliseconds = fraction ? Number(fraction.padEnd(3, '0').slice(0, 3)) : 0;
  return ((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000 + milliseconds;
}

type FromWallClock = (wall: number) => number;

/** Reads times as milliseconds since 1970, learning from them whether the day comes first. */
export class TimeReader {
  private order: 'dmy' | 'mdy' | undefined;
  private doubtful?: { cell: string; line: number };
  private sawLocalDate = false;
  private sawNoZone = false;
  private lowestEpoch = Infinity;
  private highestEpoch = -Infinity;
  private lastDate = { text: '', time: NaN };
  private vagueHeading?: string;
  private readonly inChosenZone: FromWallClock;

  constructor(private readonly pass: Pass) {
    this.order = pass.choices.dateOrder ?? pass.lateFacts.dateOrder;
    const inZone = wallClockIn(pass.choices.zone || 'UTC');
    this.inChosenZone = (wall) => {
      this.sawNoZone = true;
      return inZone(wall);
    };
  }

  /**
   * Returns a reader for the times under a heading that names their zone. An abbreviation such as
   * IST stands for several zones, and `local` for any, so those are left to the user's choice.
   */
  readerIn(zone: string, heading: string): (cell: unknown) => number | Expectation {
    if (zone.includes('/') || parseOffset(zone) !== undefined) {
      const inZone = wallClockIn(zone);
      return (cell) => this.read(cell, inZone);
    }
    this.vagueHeading = heading;
    return (cell) => this.read(cell);
  }

  read(cell: unknown, inZone?: FromWallClock): number | Expectation {
    if (typeof cell === 'string' && ISO_UTC.test(cell)) {
      const time = Date.parse(cell);
      if (!Number.isNaN(time)) return time;
    }
    if (isMissing(cell)) return NaN;
    const text = typeof cell === 'string' || typeof cell === 'number' ? String(cell).trim() : '';
    const time = text.length > 80 ? NaN : this.parse(text, inZone ?? this.inChosenZone);
    return time >= EARLIEST_TIME && time <= LATEST_TIME ? time : EXPECTED;
  }

  private parse(written: string, inZone: FromWallClock): number {
    const text = written.replace(COMPACT, '$1-$2-$3T$4:$5:$6$7').replace(/T::$/, '');
    if (/^-?\d+([.,]\d+)?$|^[1-9]\d{0,2}(,\d{3}){3,}$/.test(text)) return this.epoch(text, inZone);
    const clock = CLOCK.exec(text);
    const date = clock ? text.slice(0, clock.index) : text;
    if (date !== this.lastDate.text) this.lastDate = { text: date, time: this.date(date) };
    const wall = this.lastDate.time + (clock ? sinceMidnight(clock) : 0);
    if (Number.isNaN(wall)) return NaN;
    if (clock?.[6]) return wall - (parseOffset(clock[6]) ?? NaN);
    return inZone(wall);
  }

  /** Reads seconds, or milli-, micro- or nanoseconds, whichever gives a date before the year 5000. */
  private epoch(text: string, inZone: FromWallClock): number {
    const value = Number(/,.*,/.test(text) ? text.replaceAll(',', '') : text.replace(',', '.'));
    if (this.pass.lateFacts.dayNumbers && value >= DAY_OF_1970 && value < DAY_OF_2100) {
      return inZone(Math.round((value - DAY_OF_1970) * 86_400) * 1000);
    }
    this.lowestEpoch = Math.min(this.lowestEpoch, value);
    this.highestEpoch = Math.max(this.highestEpoch, value);
    const unit = [1e11, 1e14, 1e17, 1e20].findIndex((bound) => Math.abs(value) < bound);
    return unit < 0 ? NaN : Math.round(value * 1000 ** (1 - unit));
  }

  private date(text: string): number {
    const match = NUMERIC_DATE.exec(text);
    if (!match) return dateWithMonthName(text);
    const [first, second, year] = [Number(match[1]), Number(match[2]), match[3]!];
    if (match[1]!.length > 2) return midnight(match[1]!, second, Number(year));
    const times = { dmy: midnight(year, second, first), mdy: midnight(year, first, second) };
    this.sawLocalDate = true;
    if (this.order) return times[this.order];
    if (Number.isNaN(times.dmy) === Number.isNaN(times.mdy)) {
      if (first !== second && !Number.isNaN(times.dmy)) {
        this.doubtful ??= { cell: `At ${this.pass.place}, ${quote(text)}`, line: this.pass.line };
      }
      return times.dmy;
    }
    this.order = this.pass.lateFacts.dateOrder = Number.isNaN(times.dmy) ? 'mdy' : 'dmy';
    if (this.doubtful && this.order === 'mdy') throw new ReadAgain();
    return times[this.order];
  }

  /** Runs after the last time is read. It refuses dates that stay ambiguous, and notes each guess. */
  settle(): void {
    const { pass, order, doubtful } = this;
    if (doubtful && !order) {
      throw new Refusal(
        `${doubtful.cell} may have the day or the month first. Say which.`,
        'dateOrder',
        doubtful.line,
      );
    }
    if (this.sawLocalDate && order && !pass.choices.dateOrder) {
      pass.guess(
        'dateOrder',
        `Dates were read with the ${order === 'dmy' ? 'day' : 'month'} first`,
      );
    }
    if (this.sawNoZone && !pass.choices.zone) {
      pass.guess('zone', 'Times without a zone were read as UTC');
      if (this.vagueHeading) {
        const doubt = `${quote(this.vagueHeading)} does not say exactly which zone it means`;
        pass.warn(`${doubt}, so its times were read as UTC.`, 'zone');
      }
    }
    if (pass.lateFacts.dayNumbers) pass.warn("The times were read as a spreadsheet's day numbers.");
    else if (this.highestEpoch > 0 && this.highestEpoch < 1e7) {
      pass.lateFacts.dayNumbers =
        this.lowestEpoch >= DAY_OF_1970 && this.highestEpoch < DAY_OF_2100;
      if (pass.lateFacts.dayNumbers) throw new ReadAgain();
      pass.warn('The times are small numbers, and were read as seconds since 1970.');
    }
  }
}
