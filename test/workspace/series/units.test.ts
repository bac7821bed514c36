import { expect, test } from 'vitest';
import { unwatchedTask } from '../../../src/core/task';
import { cautionsOf } from '../../../src/ui/episodes/import/outlook-words';
import { startImporting } from '../../support/appending';
import { answered, asLog } from '../../support/recorded-log';

const panel = (day, ...cells) =>
  ['"Time","load"', ...cells.map((cell, hour) => `2026-03-0${day} 0${hour}:00:00,${cell}`)].join(
    '\n',
  );
const loads = async (rows, id) => (await rows(id)).map(({ load }) => load);
const said = ({ outlooks }) => outlooks.flatMap(cautionsOf).map(({ text }) => text);

test.each([
  [['850 ms'], ['1.1 s', '2 s'], [850, 1100, 2000], ['converts load from s to ms']],
  [['2 s'], ['850 ms', '1.5 min'], [2, 0.85, 90], ['converts load from ms to s']],
  [['512 MiB'], ['1.5 GiB', 'No data'], [512, 1536, undefined], ['from GiB to MiB']],
  [['2 s'], ['3 seconds'], [2, 3], []],
  [['12 °C'], ['50 °F'], [12, 50], ['load in °F, where “Data” has it in °C']],
  [['850 ms'], ['1.4'], [850, 1.4], ['load without a unit, where “Data” has it in ms']],
  [['850'], ['1.4 s'], [850, 1.4], ['load in s, where “Data” has it without a unit']],
])('%j followed by %j is stored as %j', async (first, second, values, cautions) => {
  const { put, plan, rows } = await startImporting();
  const [id] = (await put(panel(1, ...first))).seriesIds;
  const target = { kind: 'series', id };
  expect(said(await plan(panel(2, ...second), target))).toEqual(
    cautions.map((text) => expect.stringContaining(text)),
  );
  await put(panel(2, ...second), target);
  expect(await loads(rows, id)).toEqual(values);
});

test('a merge converts too, after a reload, and finds duplicates across units', async () => {
  const first = await startImporting();
  const [id] = (await first.put(panel(2, '1400 ms', '900 ms'))).seriesIds;
  const { put, plan, rows } = await startImporting({ backend: first.backend });
  const target = { kind: 'series', id };
  expect((await plan(panel(2, '1.4 s'), target)).outlooks[0].stored.duplicates).toBe(1);
  await put(panel(1, '3 s'), target);
  await put(panel(3, '4 s'), target);
  expect(await loads(rows, id)).toEqual([3000, 1400, 900, 4000]);
});

test('files dropped together, and the series of one dataset, share a scale', async () => {
  const { put, rows } = await startImporting();
  const days = { 'gpt-mon.csv': panel(2, '2 s'), 'gpt-tue.csv': panel(3, '850 ms') };
  const { datasetId, seriesIds } = await put({ ...days, 'claude.csv': panel(2, '3 s') });
  const later = await put({ 'llama.csv': panel(2, '4 s') }, { kind: 'dataset', id: datasetId });
  const ids = [...seriesIds, ...later.seriesIds];
  expect(await Promise.all(ids.map((id) => loads(rows, id)))).toEqual([
    [2000, 850],
    [3000],
    [4000],
  ]);
});

test('an undone append takes its unit along', async () => {
  const { put, undo, rows } = await startImporting();
  const { datasetId, seriesIds } = await put('time,ci_out\n2026-03-01,900');
  const target = { kind: 'dataset', id: datasetId };
  await put(panel(2, '850 ms'), target);
  await undo(datasetId);
  await put(panel(2, '2 s'), target);
  expect(await loads(rows, seriesIds[0])).toEqual([undefined, 2]);
});

test('the preview warns of answers that were scored by another method than the stored ones', async () => {
  const { api, put } = await startImporting();
  const [id] = (await put(asLog(answered('Paris', 3)))).seriesIds;
  const blob = new Blob([asLog(answered('Paris', 2, 3))]);
  const cautionsWith = async (choices) => {
    const { preview } = await api.imports.preview([{ blob }], choices, unwatchedTask());
    return said(await api.imports.plan(preview.id, { kind: 'series', id }));
  };
  expect(await cautionsWith({})).toEqual([]);
  expect(await cautionsWith({ method: 'length' })).toEqual([
    expect.stringContaining('last scored by “Same answer”'),
  ]);
});
