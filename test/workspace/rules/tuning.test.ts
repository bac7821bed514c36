import { expect, test } from 'vitest';
import { importInto } from '../../support/episodes';
import { startApi } from '../../support/workspace';

async function started() {
  const { api, backend, catalogue } = await startApi();
  await importInto(api, `latency\n${Array.from({ length: 200 }, (_, at) => at % 50).join('\n')}`);
  return { api, backend, id: catalogue().datasets[0].series[0].id };
}

test('an import reports what it left out, and outlasts a reload', async () => {
  const { api, backend, id } = await started();
  const addition = await api.tuning.importIncidents(id, 'start,end\n5,9\n300,310\n5,9');
  expect(addition).toEqual({ added: 1, known: 1, outside: ['line 3'] });
  const reloaded = (await startApi({ backend })).api;
  expect(reloaded.tuning.incidents(id)).toMatchObject([{ axis: 'episode', from: 5, to: 9 }]);
});

test('a dragged incident snaps to the nearest episodes, unless it misses the series', async () => {
  const { api } = await startApi();
  const at = (minute, second = 0) => Date.UTC(2026, 2, 1, 0, minute, second);
  const rows = [0, 1, 2, 3, 4].map((minute) => `${new Date(at(minute)).toISOString()},1`);
  const [id] = (await importInto(api, ['time,latency', ...rows].join('\n'))).seriesIds;
  const drag = (axis, from, to) => api.tuning.addIncident(id, { axis, from, to });
  await drag('time', at(2, 20), at(0, 59));
  await drag('episode', 3.6, 7.2);
  await expect(drag('time', at(8), at(9))).rejects.toThrow(/outside the series/);
  expect(api.tuning.incidents(id)).toMatchObject([
    { from: at(1), to: at(2) },
    { from: 4, to: 5 },
  ]);
});

test('a typed incident is read, and refused, in the zone of the user', async () => {
  const { api } = await startApi();
  const csv = 'time,latency\n2026-03-01T00:00Z,1\n2026-03-01T05:00Z,1';
  const [id] = (await importInto(api, csv)).seriesIds;
  const add = (start, end) => api.tuning.addTypedIncident(id, start, end, 'Asia/Tokyo');
  await expect(add('2026-03-01 01:00', '2026-03-01 02:00')).rejects.toThrow(
    'runs from 2026-03-01 09:00:00 to 2026-03-01 14:00:00 Asia/Tokyo',
  );
  await add('2026-03-01 10:00', '2026-03-01T02:00Z');
  expect(api.tuning.incidents(id)).toMatchObject([
    { from: Date.UTC(2026, 2, 1, 1), to: Date.UTC(2026, 2, 1, 2) },
  ]);
});

test('an incident dragged over a silence stays there', async () => {
  const { api } = await startApi();
  const at = (minute) => Date.UTC(2026, 2, 1, 0, minute);
  const rows = [0, 1, 2, 600, 601].map((minute) => `${at(minute)},1`);
  const [id] = (await importInto(api, ['time,latency', ...rows].join('\n'))).seriesIds;
  await api.tuning.addIncident(id, { axis: 'time', from: at(60), to: at(240) });
  expect(api.tuning.incidents(id)).toMatchObject([{ from: at(60), to: at(240) }]);
});

test.each([
  ['5,9\n12,x', /line 2/],
  ['2026-03-01,2026-03-02', /outside the series, which has no times/],
])('%j stores nothing', async (text, message) => {
  const { api, id } = await started();
  await expect(api.tuning.importIncidents(id, text)).rejects.toThrow(message);
  expect(api.tuning.incidents(id)).toEqual([]);
});

test.each([
  ['suggest', { everyMetric: true, budget: 5 }],
  ['heatMap', { marked: true }],
])('%s reports progress and stops when cancelled', async (name, setting) => {
  const { api, id } = await started();
  const controller = new AbortController();
  const report = ({ fraction }) => fraction > 0.1 && controller.abort(new Error('Cancelled'));
  const rule = { name: 'Slow', when: 'latency > 10' };
  await expect(
    api.tuning[name](id, rule, setting, { signal: controller.signal, report }),
  ).rejects.toThrow('Cancelled');
});
