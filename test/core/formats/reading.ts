import { rowAt } from '../../../src/core/episodes/columns';
import { readEpisodes } from '../../../src/core/formats/read';
import { sourceOfBytes } from '../../support/source';

export function rowsOf(series) {
  return series.flatMap(({ name, episodes }) =>
    Array.from({ length: episodes.length }, (_, index) => ({
      ...(name !== 'default' && { series: name }),
      ...rowAt(episodes, index),
    })),
  );
}

export function outcomeOf(input, choices = {}, sliceSize?) {
  return readEpisodes(sourceOfBytes(Buffer.from(input), sliceSize), choices);
}

export async function read(input, choices = {}) {
  const outcome = await outcomeOf(input, choices);
  if (!outcome.ok) throw new Error(outcome.refusal.message);
  const { series, warnings } = outcome.reading;
  return {
    ...outcome.reading,
    rows: rowsOf(series),
    warned: warnings.map(({ message }) => message).join('\n'),
  };
}
