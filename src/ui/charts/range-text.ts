/** Reads and writes the two ends of a range as a user types them. */
import type { Axis, Range } from '../../core/episodes/axis';
import { parseOffset } from '../../core/formats/cells/zones';
import { formatCount } from '../../core/text';
import { DAY_MS } from '../../core/time';
import {
  firstTimeShowing,
  formatLabelledTime,
  formatTime,
  timesShowing,
  zoneName,
} from '../kit/time';
import { clip } from './zoom';

export type End = keyof Range;
export const ENDS = ['from', 'to'] as const;

const EPISODE = /^(\d+|\d{1,3}(,\d{3})+)$/;
const TIME = /^(\d{4}-\d\d-\d\d)(?:(?:T|\s+)(\d\d?:\d\d)(:\d\d(?:\.\d{1,3})?)?\s*([a-z+-].*)?)?$/i;
const TIME_ADVICE = 'Enter a date such as 2026-03-01, or a time such as 2026-03-01 14:30.';

/** Returns the time, or what is wrong with the text. A date alone stands for its whole day. */
function readTime(text: string, end: End): number | string {
  const [, day, minute, seconds = '', zone] = TIME.exec(text) ?? [];
  const offset = zone === undefined ? undefined : parseOffset(zone);
  if (!day || (zone !== undefined && offset === undefined)) return TIME_ADVICE;
  const clock = Date.parse(`${day}T${(minute ?? '0:00').padStart(5, '0')}${seconds}Z`);
  // Date.parse would take 30 February for a day in March.
  if (Number.isNaN(clock) || !new Date(day).toISOString().startsWith(day)) {
    return `There is no such ${minute ? 'time' : 'date'} as ${text}.`;
  }
  if (!minute)
    return end === 'from' ? firstTimeShowing(clock) : firstTimeShowing(clock + DAY_MS) - 1;
  if (offset !== undefined) return clock - offset;
  return (
    timesShowing(clock)[0] ??
    `The clocks in ${zoneName()} skipped ${text}. Enter a time before or after the change.`
  );
}

function readEpisode(text: string): number | string {
  return EPISODE.test(text) ? Number(text.replaceAll(',', '')) : 'Enter an episode number.';
}

export function writeEnd(axis: Axis, x: number): string {
  return axis === 'time' ? formatLabelledTime(x, 'exact') : String(Math.round(x));
}

function placeInWords(axis: Axis, x: number): string {
  return axis === 'time' ? formatTime(x) : `episode ${formatCount(x)}`;
}

export function emptyRangeInWords(axis: Axis, { from, to }: Range): string {
  return `That range holds no episodes. The data runs from ${placeInWords(axis, from)} to ${placeInWords(axis, to)}.`;
}

export type Reading = { range: Range; note?: string } | { error: string; blamed: readonly End[] };

/**
 * Reads the ends that were typed over `range`. An end that was not typed stays exactly where it is,
 * one beyond the data is clipped to it, and an empty one means the data's own end.
 */
export function readRange(
  axis: Axis,
  typed: Partial<Record<End, string>>,
  range: Range,
  extent: Range,
): Reading {
  const wanted = { ...range };
  const blamed = ENDS.filter((end) => typed[end] !== undefined);
  for (const end of blamed) {
    const text = typed[end]!.trim();
    const read = axis === 'time' ? readTime : readEpisode;
    const x = text === '' ? extent[end] : read(text, end);
    if (typeof x === 'string') return { error: x, blamed: [end] };
    wanted[end] = x;
  }
  if (wanted.from > extent.to || wanted.to < extent.from) {
    return { error: emptyRangeInWords(axis, extent), blamed };
  }
  if (wanted.from > wanted.to) return { error: 'The start must not come after the end.', blamed };
  const clipped = clip(wanted, extent);
  const edges = blamed
    .filter((end) => clipped[end] !== wanted[end])
    .map((end) => `${end === 'from' ? 'starts' : 'ends'} at ${placeInWords(axis, extent[end])}`);
  return {
    range: clipped,
    note: edges.length > 0 ? `Clipped to the data, which ${edges.join(' and ')}.` : undefined,
  };
}
