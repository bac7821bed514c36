/** Recorded answers as one side of a comparison. */
import { settingsInWords, type Side } from '../../comparison';
import { sharedSettings } from '../../comparison/shared-settings';
import type { RecordedAnswers } from '../types';
import { samplesOf } from './recorded-samples';

function settingsOf(rows: readonly RecordedAnswers[]): Side['settings'] {
  return sharedSettings(
    rows.flatMap(({ origin }) =>
      origin ? [settingsInWords({ ...origin, ...origin.settings })] : [],
    ),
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
      const { system, tools, toolChoice, responseFormat } = row.origin?.settings ?? {};
      return {
        ...{ prompt, messages, expected, fields, rewordings, tools, toolChoice, responseFormat },
        system,
        samples: samplesOf(row),
        address: addressOf?.(row, index),
      };
    }),
  };
}
