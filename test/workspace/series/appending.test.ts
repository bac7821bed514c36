import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { unwatchedTask } from '../../../src/core/task';
import { subjectOf } from '../../../src/workspace/series/import/names';
import { at, dayCsv, startImporting } from '../../support/appending';
import { readRecorded } from '../../support/recorded';
import { answered, asLog, LYON_ROSE } from '../../support/recorded-log';

const intoSeries = ({ seriesIds }, more) => ({ kind: 'series', id: seriesIds[0], ...more });
const intoDataset = ({ datasetId }, more) => ({ kind: 'dataset', id: datasetId, ...more });
const timesOf = (rows) => rows.map(({ time }) => time);

describe('blank times', () => {
  test.each([
    ['first', ',500\n2026-03-02,600\n2026-03-03,700', [2, 2, 3]],
    ['middle', '2026-03-02,500\n,600\n2026-03-03,700', [2, 2, 3]],
    ['last', '2026-03-02,500\n2026-03-03,600\n,700', [2, 3, 3]],
  ])('one in the %s row keeps the axis, and is told of', async (_, lines, days) => {
    const { put, plan, rows, store } = await startImporting();
    const text = `time,ci_out\n${lines}`;
    const first = await put(dayCsv(1, [400]));
    for (const target of [intoSeries(first), undefined]) {
      expect((await plan(text, target)).outlooks[0].filling).toEqual({ count: 1, choice: 'fill' });
      const [id] = (await put(text, target)).seriesIds;
      const added = (await rows(id)).slice(-3);
      expect(added).toEqual(days.map((day, row) => ({ time: at(day), ci_out: 500 + row * 100 })));
      expect(store.get('series', id)).toMatchObject({ times: { last: at(3) }, filledTimes: 1 });
    }
  });

  test('an earlier file that starts with one is still merged', async () => {
    const { put, cis } = await startImporting();
    await put('time,ci_out\n,500\n2026-03-01,600', intoSeries(await put(dayCsv(2, [700]))));
    expect(await cis()).toEqual({ Data: [500, 600, 700] });
  });

  test('a file without times takes the last stored one or, if watched, the present', async () => {
    const { api, put, plan, rows } = await startImporting({ now: () => at(9) });
    const target = intoSeries(await put(dayCsv(1, [400, 500])));
    expect((await plan('ci_out\n600', target)).outlooks).toMatchObject([
      { hasTimes: false, filling: { count: 1, choice: 'fill' }, stored: { isMerged: false } },
    ]);
    await put('ci_out\n600', target);
    await api.watch.set(target.id, true);
    await put('ci_out\n700', target);
    expect(timesOf(await rows(target.id))).toEqual([at(1), at(1, 1), at(1, 1), at(9)]);
  });

  test('a series without times is given none, and keeps those that come', async () => {
    const { put, plan, rows } = await startImporting();
    const target = intoSeries(await put('ci_out\n400'));
    expect((await plan(dayCsv(1, [500]), target)).outlooks[0].stored.hasTimeAxis).toBe(false);
    await put(dayCsv(1, [500]), target);
    expect(timesOf(await rows(target.id))).toEqual([undefined, at(1)]);
  });

  test('a new series that mostly lacks times is left so, unless asked', async () => {
    const { put, rows } = await startImporting();
    const text = 'time,ci_out\n2026-03-01,400\n,500\n,600';
    const times = async (target) => timesOf(await rows((await put(text, target)).seriesIds[0]));
    expect(await times()).toEqual([at(1), undefined, undefined]);
    expect(await times({ kind: 'new', name: 'B', blankTimes: 'fill' })).toEqual(
      Array(3).fill(at(1)),
    );
  });

  test('a series that lost its axis gets it back, with its answers in place', async () => {
    const { api, put, rows, store } = await startImporting();
    const row = (prompt, day) => ({ prompt, responses: ['a', 'a'], time: day && at(day) });
    const target = intoSeries(await put(asLog([row('one', 1)])), { blankTimes: 'leave' });
    await put(asLog([row('two', 2), row('three')]), target);
    expect(store.get('series', target.id).times).toBeUndefined();
    expect(await api.imports.countBlankTimes(target.id)).toBe(1);
    await api.imports.restoreTimeAxis(target.id, unwatchedTask());
    expect(timesOf(await rows(target.id))).toEqual([at(1), at(2), at(2)]);
    expect(store.get('series', target.id).times).toEqual({ first: at(1), last: at(2) });
    const prompts = (await readRecorded(store, target.id)).map(({ prompt }) => prompt);
    expect(prompts).toEqual(['one', 'two', 'three']);
  });
});

describe('names', () => {
  test('another model’s rows are announced, and can be sent elsewhere', async () => {
    const { put, plan, cis } = await startImporting();
    const first = await put(dayCsv(1, [400], 'gpt'));
    const strangers = async (files) => (await plan(files, intoSeries(first))).outlooks[0].strangers;
    expect(await strangers(dayCsv(2, [500], 'claude'))).toEqual(['claude']);
    expect(await strangers({ 'claude-2026-03-02.csv': dayCsv(2, [500]) })).toEqual(['claude']);
    expect(await strangers(dayCsv(2, [500], 'gpt'))).toEqual([]);
    expect(await strangers({ 'export.csv': dayCsv(2, [500]) })).toEqual([]);
    await put(
      dayCsv(2, [500], 'claude'),
      intoSeries(first, { places: [['claude', 'new:claude']] }),
    );
    expect(await cis()).toEqual({ gpt: [400], claude: [500] });
  });

  test('a file of two models that is appended to one series feeds each its own', async () => {
    const { put, cis } = await startImporting();
    const first = await put(dayCsv(1, [400], 'gpt'));
    await put(`${dayCsv(2, [500], 'claude')}\n2026-03-02,600,gpt`, intoSeries(first));
    expect(await cis()).toEqual({ gpt: [400, 600], claude: [500] });
  });

  test('a renamed series is found by its name in files, after a reload and a restore', async () => {
    const { api, put, backend } = await startImporting();
    const first = await put(dayCsv(1, [400], 'gpt'));
    await api.catalogue.rename('series', first.seriesIds[0], 'Old');
    await api.catalogue.rename('series', first.seriesIds[0], 'Production');
    const { file } = await api.backup.write(unwatchedTask());
    const restored = await startImporting();
    await restored.api.backup.restore(new File([file], 'a.waver'), unwatchedTask());
    for (const later of [await startImporting({ backend }), restored]) {
      await later.put(dayCsv(2, [500], 'gpt'), intoDataset(first));
      await later.put(dayCsv(3, [600], 'Production'), intoDataset(first));
      expect(await later.cis()).toEqual({ Production: [400, 500, 600] });
    }
  });

  test('series that swap names keep their own rows', async () => {
    const { api, put, cis } = await startImporting();
    const first = await put(`${dayCsv(1, [400], 'a')}\n2026-03-01,900,b`);
    const [a, b] = first.seriesIds;
    await api.catalogue.rename('series', a, 'retired');
    await api.catalogue.rename('series', b, 'a');
    await put(`${dayCsv(2, [401], 'a')}\n2026-03-02,901,b`, intoDataset(first));
    expect(await cis()).toEqual({ retired: [400, 401], a: [900, 901] });
  });

  test('a name that was stored in another Unicode form, and none remembered, is found', async () => {
    const { api, put, cis, store } = await startImporting();
    const first = await put(`${dayCsv(1, [400], 'x')}\n2026-03-01,900,y`);
    const old = { ...store.get('series', first.seriesIds[0]), name: 'cafe\u0301' };
    await store.transact((draft) => draft.put('series', { ...old, namesInFiles: undefined }));
    await expect(api.catalogue.rename('series', first.seriesIds[1], 'caf\u00e9')).rejects.toThrow(
      /Another series/,
    );
    await put(dayCsv(2, [500], 'caf\u00e9'), intoDataset(first));
    await api.catalogue.rename('series', old.id, 'Shop');
    await put(dayCsv(3, [600], 'caf\u00e9'), intoDataset(first));
    expect(await cis()).toEqual({ Shop: [400, 500, 600], y: [900] });
  });

  test('a name that the user sends to a series is remembered, unless another has it', async () => {
    const { put, cis } = await startImporting();
    const first = await put(`${dayCsv(1, [400], 'a')}\n2026-03-01,900,b`);
    for (const name of ['a2', 'b']) await put(dayCsv(2, [500], name), intoSeries(first));
    for (const name of ['a2', 'b']) await put(dayCsv(3, [600], name), intoDataset(first));
    expect(await cis()).toEqual({ a: [400, 500, 500, 600], b: [900, 600] });
  });

  test('files without a name column find their series by their own names', async () => {
    const { api, put, plan, cis } = await startImporting();
    const day = (n) => ({
      [`gpt-2026-03-0${n}.csv`]: dayCsv(n, [400 + n]),
      [`claude-2026-03-0${n}.csv`]: dayCsv(n, [900 + n]),
    });
    const first = await put(day(1));
    await api.catalogue.rename('series', first.seriesIds[0], 'Ours');
    expect((await plan(day(2))).known).toMatchObject({ datasetId: first.datasetId, name: 'gpt' });
    await put(day(2), intoDataset(first));
    expect(Object.values(await cis())).toEqual([
      [401, 402],
      [901, 902],
    ]);
  });

  test('unnamed rows join a dataset’s only series', async () => {
    const { put, cis } = await startImporting();
    await put(dayCsv(2, [500]), intoDataset(await put({ 'log.csv': dayCsv(1, [400]) })));
    expect(await cis()).toEqual({ Data: [400, 500] });
  });

  test.each([
    ['gpt-4o_2026-03-01.csv', 'gpt-4o'],
    ['gpt-4.1-20260301T1200.jsonl', 'gpt-4.1'],
    ['llama-3-70b 01.03.2026.csv', 'llama-3-70b'],
    ['claude-3-5-sonnet-mon.csv', 'claude-3-5-sonnet'],
    ['gpt-4-mar-02.csv', 'gpt-4'],
    ['qwen3 day 12.csv', 'qwen3'],
    ['export (2).csv', 'export'],
    ['monitor-1772323200.csv', 'monitor'],
    ['Tuesday.csv', ''],
  ])('%s is of "%s"', (file, subject) => expect(subjectOf(file)).toBe(subject));
});

describe('several files', () => {
  const [one, two, three] = [1, 2, 3].map((day) => dayCsv(day, [day * 1000, day * 1000 + 1]));
  const other = (day) => dayCsv(day, [day * 1000 + 500, day * 1000 + 501]);
  const untimed = (ci) => `ci_out\n${ci}`;
  const instant = (second) => `time,ci_out\n2026-03-01 10:00:0${second},900`;

  test.each([
    ['dates', { '2026-03-02.csv': two, '2026-03-01.csv': one }, ['2026-03-01 2026-03-02']],
    ['any names', { 'b.csv': one, 'x.csv': three, 'a.csv': two }, ['b a x']],
    ['numbered parts', { 'log2.csv': instant(1), 'log1.csv': instant(0) }, ['log1 log2']],
    ['growing exports', { 'e.csv': one, 'e (1).csv': `${one}\n2026-03-02,700` }, ['e e (1)']],
    ['days without times', { 'day10.csv': untimed(900), 'day2.csv': untimed(800) }, ['day2 day10']],
    ['weekdays without times', { 'fri.csv': untimed(900), 'thu.csv': untimed(800) }, ['thu fri']],
    ['models side by side', { 'gpt.csv': one, 'claude.csv': other(1) }, ['gpt', 'claude']],
    ['models on other days', { 'gpt-4.csv': one, 'gpt-5.csv': two }, ['gpt-4', 'gpt-5']],
    ['unknown names side by side', { 'a.csv': one, 'b.csv': other(1) }, ['a', 'b']],
    ['one sitting', { 'east.csv': instant(0), 'west.csv': instant(3) }, ['east', 'west']],
    ['other measures', { 'a.csv': one, 'b.csv': 'time,cost\n2026-03-02,7' }, ['a', 'b']],
    [
      'dated versions side by side',
      { 'm-2024-05-13.csv': one, 'm-2024-08-06.csv': other(1) },
      ['m-2024-05-13', 'm-2024-08-06'],
    ],
    [
      'two subjects on two days',
      { 'e-mon.csv': one, 'w-tue.csv': other(2), 'e-tue.csv': two, 'w-mon.csv': other(1) },
      ['e-mon e-tue', 'w-mon w-tue'],
    ],
  ])('%s', async (_, files, expected) => {
    const { outlooks } = await (await startImporting()).plan(files);
    const stems = ({ incoming }) => incoming[0].files.join(' ').replaceAll('.csv', '');
    expect(outlooks.map(stems).sort()).toEqual([...expected].sort());
  });

  test('the user can overrule either way', async () => {
    const stored = async (files, more) => {
      const { put, cis } = await startImporting();
      await put(files, { kind: 'new', name: 'Data', ...more });
      return cis();
    };
    const models = { 'gpt.csv': one, 'claude.csv': two };
    const joined = { Data: [1000, 1001, 2000, 2001] };
    expect(await stored(models, { files: 'together' })).toEqual(joined);
    expect(await stored(models, { places: [['claude', 'new:gpt']] })).toEqual(joined);
    const named = { 'a.csv': dayCsv(1, [400], 'm'), 'b.csv': dayCsv(2, [500], 'm') };
    expect(await stored(named)).toEqual({ m: [400, 500] });
    expect(await stored(named, { files: 'apart' })).toEqual({ m: [400], 'm (b.csv)': [500] });
  });

  test('answers that are dealt out to files give what one file gives', async () => {
    const log = [...answered('Paris', 10), ...answered('Lyon', 4, 10)].map((row, index) => ({
      ...row,
      model: 'm',
      responses: index % 4 === 1 ? [...row.responses, 'Nice'] : row.responses,
    }));
    const stored = async (files) => {
      const { put, rows, store } = await startImporting();
      const { seriesIds } = await put(files);
      expect(seriesIds).toHaveLength(1);
      const [id] = seriesIds;
      return [await rows(id), await readRecorded(store, id), store.get('series', id).change];
    };
    const whole = await stored(asLog(log));
    expect(whole[2].sentence).toContain(LYON_ROSE.slice(0, 18));
    const dealing = fc.array(fc.constantFrom('c', 'a', 'b'), { minLength: 14, maxLength: 14 });
    const property = fc.asyncProperty(dealing, async (names) => {
      const text = (name) => asLog(log.filter((_, index) => names[index] === name));
      const files = Object.fromEntries(names.map((name) => [`${name}.jsonl`, text(name)]));
      expect(await stored(files)).toEqual(whole);
    });
    await fc.assert(property, { numRuns: 15 });
  });
});

test('the plan tells an append from a merge, and counts overlaps and duplicates', async () => {
  const { put, plan } = await startImporting();
  const target = intoSeries(await put(dayCsv(2, [400, 500, 600])));
  const stored = async (text, into = target) => (await plan(text, into)).outlooks[0].stored;
  expect(await stored(dayCsv(3, [700]))).toMatchObject({ isMerged: false, overlap: 0 });
  expect(await stored(dayCsv(1, [700]))).toMatchObject({ isMerged: true, overlap: 0 });
  expect(await stored(dayCsv(2, [400, 999, 600, 700]))).toMatchObject({
    isMerged: true,
    overlap: 3,
    duplicates: 2,
  });
  const tied = (...cis) => `time,ci_out\n${cis.map((ci) => `2026-03-01,${ci}`).join('\n')}`;
  const sameTime = intoSeries(await put(tied(400, 500, 600)));
  expect((await stored(tied(600, 400, 400), sameTime)).duplicates).toBe(2);
  const untimed = intoSeries(await put('ci_out\n400\n500\n600'));
  expect((await stored('ci_out\n500\n600', untimed)).duplicates).toBe(2);
  expect((await stored('ci_out\n400\n600', untimed)).duplicates).toBe(0);
  const twice = { 'e.csv': dayCsv(1, [400, 500]), 'e (1).csv': dayCsv(1, [400, 500, 600]) };
  expect((await plan(twice)).outlooks).toMatchObject([{ repeatedInFiles: 2 }]);
});
