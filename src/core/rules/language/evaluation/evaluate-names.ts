import { missingColumn, type Column } from '../../../episodes/columns';
import { isField, isScore, TIME } from '../../../episodes/fields';
import type { Frame, Stretch } from '../../engine/replay';
import { derivedNamed } from '../derived';
import { columnOf } from '../names';

/** For each of `times`, the value of the other series' latest episode by then. */
function alignByTime(times: Column, otherTimes: Column, values: Column, aligned: Column): void {
  for (let at = 0, next = 0, latest = NaN; at < times.length; at++) {
    const time = times[at]!;
    if (Number.isNaN(time)) continue;
    for (; next < otherTimes.length && !(otherTimes[next]! > time); next++) {
      if (!Number.isNaN(otherTimes[next])) latest = values[next]!;
    }
    aligned[at] = latest;
  }
}

function align(frame: Frame, other: Stretch, key: string, values: Column): Column {
  const { length } = frame.episodes;
  const aligned = missingColumn(key, length);
  const times = frame.episodes.columns.get(TIME);
  const otherTimes = other.episodes.columns.get(TIME);
  if (times && otherTimes) alignByTime(times, otherTimes, values, aligned);
  else {
    const shift = frame.offset - other.offset;
    if (shift + length > 0)
      aligned.set(values.subarray(Math.max(0, shift), shift + length), Math.max(0, -shift));
  }
  return aligned;
}

/** A name's values as stored, one for each episode of the frame. They must not be written to. */
export function readName(
  { name, series }: { name: string; series?: string },
  frame: Frame,
): { values: Column; inSteps: boolean } {
  const source = series === undefined ? frame : frame.others?.get(series);
  const key = source && columnOf(name, source.episodes.columns.keys());
  const stored = key === undefined ? undefined : source?.episodes.columns.get(key);
  if (!source || key === undefined || !stored)
    return { values: missingColumn(name, frame.episodes.length), inSteps: false };
  const derived = derivedNamed(name);
  const own = derived && isField(key) ? derived.derive(source.episodes, stored) : stored;
  return { values: source === frame ? own : align(frame, source, key, own), inSteps: isScore(key) };
}
