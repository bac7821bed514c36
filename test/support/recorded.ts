import { eachRecorded } from '../../src/workspace/series';

/** Reads all the imported answers behind a series, in its order. */
export async function readRecorded(store, seriesId) {
  const rows = [];
  for await (const row of eachRecorded(store, seriesId)) rows.push(row);
  return rows;
}
