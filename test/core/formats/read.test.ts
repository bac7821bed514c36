import { expect, test } from 'vitest';
import { readEpisodes } from '../../../src/core/formats/read';
import { sourceOfBytes } from '../../support/source';
import { outcomeOf, read } from './reading';

const json = JSON.stringify;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const TWO = [{ ci_out: 1200 }, { ci_out: 40000 }];

test.each([
  ['JSON Lines', '{"ci_out":1200}\r\n\r\n{"ci":40000}\r'],
  ['documents in a row', '{\n"ci_out": 1200\n}\n{\n"ci_out": 40000\n}'],
  ['JSON under a comment', `// exported\n${json(TWO, null, 2)}`],
  ['a JavaScript literal', '[{ci_out: 1200,}, {ci_out: 4e4}]'],
  ['brackets inside text', json(TWO.map((row) => ({ note: '"},]', ...row, more: [{}, {}] })))],
  ['a tool result that holds CSV', json({ content: [{ type: 'text', text: 'ci\n1200\n40000' }] })],
  ['a fence among others', '```sh\ncat x\n```\n```csv\nci\n1200\n40000\n```'],
  ['an envelope', json({ status: 'ok', result: { data: TWO } })],
  ['a data frame of lists', '{"ci_out":[1200,40000],"al_out":[null,null]}'],
  ['a data frame by row number', '{"CI":{"3":1200,"10":40000}}'],
  ['a split data frame', '{"columns":["ci"],"index":[0,1],"data":[[1200],[40000]]}'],
  ['Python’s number types', "[{'ci': np.int64(1200)}, {'ci': Decimal('40000')}]"],
  ['a padded heading over spaced thousands', '   ci\n1 200\n40 000'],
  ['a sep= line', 'sep=|\nEpisode|CI Out\n1|1200\n2|40000'],
  ['columns aligned with spaces', 'episode   ci\n      1   1200\n      2  40000'],
  ['a Markdown table', '| ci |\n|---|\n| 1200 |\n| 40000 |'],
  ['a title with a known word', 'Date,2026-03-01\n,\nci,\n1200,\n40000,'],
  ['a repeated header', 'ci\r1200\rci\r40000'],
  ['thousands with commas', 'ci_out\n"1,200"\n"40,000"'],
  ['thousands with points', 'ci_out;episode\n1.200;1\n40.000;2'],
  ['thousands with spaces', 'ci_out\n1\u202f200\n40 000'],
  ['whole numbers with decimals', 'ci\n1200.0\n4.0E+04'],
  ['big-endian UTF-16', Buffer.from('\uFEFFci\n1200\n40000', 'utf16le').swap16()],
])('reads %s', async (_, input) => {
  expect((await read(input)).rows).toEqual(TWO);
});

test.each([
  ['ci_out\n45\n90', {}, [{ ci_out: 45 }, { ci_out: 90 }], 'may be percentages'],
  [
    'series,ci\na,900\nTotal,900',
    {},
    [
      { series: 'a', ci_out: 900 },
      { series: 'Total', ci_out: 900 },
    ],
    'row of totals',
  ],
  ['ci\n45', { scale: 'percent' }, [{ ci_out: 29490 }], ''],
  ['ci,ema\n0.5,900\n1,', {}, [{ ci_out: 32767, ci_ema_out: 900 }, { ci_out: 65535 }], ''],
  ['ci_out,Latency MS,note\n900,5,ok', {}, [{ ci_out: 900, latency_ms: 5 }], 'text: "note"'],
  ['value\n1,234\n0,5', {}, [{ value: 1.234 }, { value: 0.5 }], ''],
  ['ci\n900\nx\ny\nz', { skipBadRows: true }, [{ ci_out: 900 }], 'Also at line 4; line 5.'],
  [
    [
      '              timestamp   ci  model  took',
      '9  2026-03-01 10:00:00Z  0.5  gpt a   NaN',
      '10 2026-03-01 10:01:00Z  NaN  gpt a  12.5',
    ].join('\n'),
    {},
    [
      { series: 'gpt a', time: 1772359200000, ci_out: 32767 },
      { series: 'gpt a', time: 1772359260000, took: 12.5 },
    ],
    '',
  ],
  ['CI (%)\n45', {}, [{ 'ci_(%)': 45 }], 'head it ci'],
  ['{"count":1,"data":[{"ci":900}]}', { jsonPath: 'data' }, [{ ci_out: 900 }], ''],
  [
    '{"data":{"model":"gpt","episodes":[{"ci":900}]}}',
    {},
    [{ series: 'gpt', ci_out: 900 }],
    'under "data"',
  ],
  [
    '{"result":{"snapshot":{"time":1772359200,"nodes":[{"node":"a","ci":900},{"node":"b","ci":800}]}}}',
    {},
    [
      { series: 'a', time: 1772359200000, ci_out: 900 },
      { series: 'b', time: 1772359200000, ci_out: 800 },
    ],
    'under "result.snapshot"',
  ],
  [
    'ci,took\n900,120 ms\n800,130 ms\n65000,timeout',
    { skipBadRows: true },
    [{ ci_out: 900 }, { ci_out: 800 }, { ci_out: 65000 }],
    'text: "took"',
  ],
  ['episode,tokens,took\n1,"1,234","2,5 h"', {}, [{ tokens: 1234, took: 2.5 }], 'decimal mark'],
  [
    'episode,took,cost\n1,120 ms,$1.20\n2,95.5ms,',
    {},
    [{ took: 120, cost: 1.2 }, { took: 95.5 }],
    'unit, "ms"',
  ],
  ['ci,took\n900,950 ms\n800,1.2 kB', {}, [{ ci_out: 900 }, { ci_out: 800 }], 'text: "took"'],
  ['ci,size\n900,70b', {}, [{ ci_out: 900 }], 'text: "size"'],
  [
    "[{'time': datetime.datetime(2026, 3, 1, 10, 0, 0, 5000), 'fault': np.True_}, {'time': Timestamp('2026-03-01 11:01:00+0100', tz='Europe/Paris'), 'fault': np.False_}]",
    {},
    [
      { time: 1772359200005, fault: true },
      { time: 1772359260000, fault: false },
    ],
    '',
  ],
  ['value\n1,234', {}, [{ value: 1234 }], 'decimal mark'],
  [
    'ci_out,ms\n900,1\n-1,2\n800,slow\n700,3',
    { skipBadRows: true },
    [
      { ci_out: 900, ms: 1 },
      { ci_out: 700, ms: 3 },
    ],
    '2 bad rows',
  ],
  [
    'time,value\n1772359260,2\n1772359200000,1',
    {},
    [
      { time: 1772359200000, value: 1 },
      { time: 1772359260000, value: 2 },
    ],
    'sorted',
  ],
  [
    'value\n1\n2',
    { start: '2026-03-01T10:00Z', stepSeconds: 60 },
    [
      { time: 1772359200000, value: 1 },
      { time: 1772359260000, value: 2 },
    ],
    '',
  ],
  ['{"episodes":[{"ci_out":900}],"model":"a"}', {}, [{ series: 'a', ci_out: 900 }], ''],
  [
    '{"snapshot":{"nodes":[{"ci":900},{"ci":800}]}}\n{"nodes":[{"node_id":0,"ci":700}]}',
    {},
    [
      { series: 'node 0', ci_out: 900 },
      { series: 'node 0', ci_out: 700 },
      { series: 'node 1', ci_out: 800 },
    ],
    '',
  ],
  ['{"rows":[{"n":1},{},{"n":"2"}]}', { jsonPath: 'rows.n' }, [{ value: 1 }, {}, { value: 2 }], ''],
  ['-1.5 2e6', { as: 'values' }, [{ value: -1.5 }, { value: 2e6 }], ''],
  [Buffer.from('model,ci\n\xe8\x80,900', 'latin1'), {}, [{ series: 'è€', ci_out: 900 }], ''],
])('reads %j with %j', async (input, choices, rows, warning) => {
  const reading = await read(input, choices);
  expect(reading.rows).toEqual(rows);
  if (warning) expect(reading.warned).toContain(warning);
  else expect(reading.warned).toBe('');
});

test.each([
  ['2026-03-14T15:30:00+01:00', {}],
  ['2026/03/14 14:30', {}],
  ['14.03.2026 14:30', {}],
  ['3/14/26 2:30 PM', {}],
  ['Sat, 14 Mar 2026 14:30:00 GMT', {}],
  ['March 14, 2026 at 2:30 pm', {}],
  ['20260314T143000Z', {}],
  [46095.604167, {}],
  ['2026-03-14 10:30', { zone: 'America/New_York' }],
  ['2026-03-14 20:00', { zone: '+05:30' }],
])('reads the time %s with %j', async (time, choices) => {
  expect((await read(json({ time, value: 1 }), choices)).rows[0].time).toBe(
    Date.UTC(2026, 2, 14, 14, 30),
  );
});

test.each([
  ['[0.1, 0.5, 0.2, 0.9]', {}, [26214]],
  ['0,1\n0,5\n0,2', {}, [26214]],
  ['{"scores":[1000,2000,4000]}', { as: 'disagreement' }, [2333]],
  ['score\n1000\n3000\n500', { as: 'predictions' }, [2500]],
  ['1000,3000,500,600', { runLength: 2 }, [2000, 100]],
  ['{"scores":[1000,2000],"method":"exact"}\n{"scores":[10],"method":"exact"}', {}, [1500, 10]],
])('makes episodes of the scores %j', async (input, choices, cis) => {
  const { rows, series } = await read(input, choices);
  expect(rows.map((row) => row.ci_out)).toEqual(cis);
  expect(series[0].computed).toEqual(Object.keys(rows[0]));
});

test('finds the ghost in a fleet of three, and assesses none in a fleet of two', async () => {
  const nodes = [50000, 51000, 9000].map((score) => times(9, () => score));
  const { rows } = await read(json({ nodes }));
  expect(rows.filter((row) => row.ghost_confirmed)).toMatchObject([
    { series: 'node 2', ghost_suspect_streak: 3 },
  ]);
  expect((await read(json({ nodes: nodes.slice(1) }))).rows[0]).not.toHaveProperty('ghost_suspect');
});

test.each([
  ['[{"al":1},{"al":5}]', /episode 2, al is 5; expected a whole number from 0 to 4/],
  ['[{"ci":900},{"ci":9 00}]', /line 1, episode 2, the JSON is not valid at column 21/],
  ['{"ci":900}\n{"ci":9', /line 2, .* ends before/],
  ['{"ci":900} {"ci":-1}', /JSON document 2, ci is -1/],
  ['{"ms":Infinity}', /ms is Infinity/],
  ['[{"ci":900},', /ends before it is complete/],
  ['\n{\n"ci":900 "al":1}', /line 3, .* not valid at column 10: expected a comma/],
  ['{"episodes":[\n{"ci":900}\n] "name":"a"}', /line 3, .* at column 3: expected a comma/],
  ['[{"ci":900}] etc', /followed by "etc"/],
  ['note,fault\n"a\nb",no\nc,maybe', /line 4, fault is "maybe"; expected true or false/],
  ['Look:\n```csv\nci\n-5\n```', /line 4/],
  ['ci,ms\n900,1\n900,slow', /line 3, ms is "slow"; expected a number/],
  ['ci,al\n900,1,2', /line 2, there are 3 cells/],
  ['ci,note\n900,"open', /line 2, a quote is still open/],
  ['[null,{"ci":900}]', /mixes objects with bare values/],
  ['ci,CI\n900,800', /Two columns/],
  ['ci\n0.5\n900', /mixes fractions/],
  ['time,ci\n2026-02-30T10:00:00Z,900', /line 2, time/],
  ['{"data":{"total":87}}', /No numbers were found/],
  ['ci,al\n', /empty/],
  ['    ci  took ms\n0  0.1   1234.5', /No numbers were found/],
  ['    ci  took  ms\n0  0.1     1   2\n1  0.1    1234.5', /line 3, the cells do not line up/],
  ['     ci\n0   900\n..  ...\n99  800', /to_csv/],
  ['{"ci_out":[900,70000]}', /episode 2, ci_out is 70000/],
  ['{"ci_out":[900,800],"al_out":[0]}', /ci_out is a list/],
  ['{"ci_out":{"1772359200000":900}}', /ci_out is an object/],
  ['{"a":[{"ci":900}],"b":[{"ci":800}]}', /give the path/],
  ['took\n1\n2\n3 ms', /line 4, took is "3 ms"/],
  ['PK\x03\x04', /workbook/],
  ['Waver backup 1\n\x10\0\0\0', /Restore it in Settings/],
  ['{"format":"waver-rules","version":1,"rules":[]}', /Import it on the Rules screen/],
  ['['.repeat(65), /64 levels of nesting/],
  [json(times(1001, (series) => ({ series, ci: 900 }))), /1,000 series/],
  [json(Object.fromEntries(times(65, (index) => [`m${index}`, 1]))), /64 metrics/],
])('refuses bad input, case %#', async (input, message) => {
  expect(await outcomeOf(input)).toMatchObject({
    ok: false,
    refusal: { message: expect.stringMatching(message) },
  });
});

test('refuses more than 2 GB without reading it', async () => {
  const outcome = await readEpisodes({ size: 3e9, slices: () => expect.unreachable() }, {});
  expect(outcome.refusal.message).toContain('2 GB');
});

test('reports progress, and stops when it is cancelled', async () => {
  const controller = new AbortController();
  const fractions = [];
  const report = ({ fraction }) => fractions.push(fraction) === 2 && controller.abort('enough');
  const source = sourceOfBytes(Buffer.from('ci\n900\n800\n7'), 3);
  await expect(readEpisodes(source, {}, { signal: controller.signal, report })).rejects.toBe(
    'enough',
  );
  expect(fractions).toEqual([0.25, 0.5]);
});
