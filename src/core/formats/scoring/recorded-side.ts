/** Recorded answers as one side of a comparison. */
import { settingsInWords, type Side } from '../../comparison';
import type { ReadSeries, RecordedAnswers } from '../types';
import { samplesOf } from './recorded-samples';

const VARIES = 'varies';

/** A setting in which the rows differ, such as a prompt's own tools, is not one of the side's. */
function settingsOf(rows: readonly RecordedAnswers[]): Side['settings'] {
  const each = rows.flatMap(({ origin }) =>
    origin ? [settingsInWords({ ...origin, ...origin.settings })] : [],
  );
  const names = new Set(each.flatMap((settings) => Object.keys(settings)));
  return Object.fromEntries(
    [...names].map((name) => {
      const first = each[0]![name];
      return [name, each.every((settings) => settings[name] === first) ? first! : VARIES];
    }),
  );
}

export function sideOfRecorded<Row extends RecordedAnswers, Address = undefined>(
  name: string,
  rows: readonly Row[],
  addressOf?: (row: Row, index: number) => Address,
): Side<Address> {
  return {
    name,
    settings: settingsOf(rows),
    rows: rows.map((row, index) => {
      const { prompt, messages, expected, fields, rewordings } = row;
      const { tools, toolChoice, responseFormat } = row.origin?.settings ?? {};
      return {
        ...{ prompt, messages, expected, fields, rewordings, tools, toolChoice, responseFormat },
        samples: samplesOf(row),
        address: addressOf?.(row, index),
      };
    }),
  };
}

/** The address of each row is its episode, from 1. A series without answers has no rows. */
export function sideOfSeries({ name, answers }: ReadSeries): Side<number> {
  return sideOfRecorded(name, answers?.rows ?? [], (_, index) => index + 1);
}
