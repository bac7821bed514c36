import { describe, expect, test } from 'vitest';
import { WORDS } from '../../../src/core/episodes/words';
import { outcomeOf, read } from './reading';

const START = Date.UTC(2026, 2, 1, 10);
const ms = (minute: number): number => START + minute * 60_000;
const seconds = (minute: number): number => ms(minute) / 1000;
const iso = (minute: number): string => new Date(ms(minute)).toISOString();
const json = (value: unknown): string => JSON.stringify(value, null, 1);

/** Gives each series as its columns, with times in minutes and gaps as null. */
async function seriesIn(text: string, choices = {}) {
  const { series, format, warned } = await read(text, choices);
  const columnsOf = ({ columns }) =>
    Object.fromEntries(
      [...columns].map(([name, values]) => [
        name,
        [...values].map((value) =>
          name === 'time' ? (value - START) / 60_000 : Number.isNaN(value) ? null : value,
        ),
      ]),
    );
  const found = Object.fromEntries(series.map(({ name, episodes }) => [name, columnsOf(episodes)]));
  return { found, format, warned };
}

async function refusalOf(text: string): Promise<string | undefined> {
  const outcome = await outcomeOf(text);
  return outcome.ok ? undefined : outcome.refusal.message;
}

describe('Prometheus', () => {
  const reply = (resultType: string, result: unknown, more = {}) =>
    json({ status: 'success', data: { resultType, result }, ...more });
  const points = (...values: string[]) => values.map((value, at) => [seconds(at), value]);

  test('keeps each labelled series, with NaN as a gap', async () => {
    const result = [
      { metric: { __name__: 'llm:latency', model: 'a', job: 'x' }, values: points('1.234', 'NaN') },
      { metric: { model: 'b,c' }, values: [[seconds(1) + 0.6, '1e+06']] },
      { metric: {}, values: points('0') },
    ];
    expect(await seriesIn(reply('matrix', result))).toEqual({
      format: 'JSON: Prometheus',
      warned: '',
      found: {
        'llm:latency{job=x, model=a}': { time: [0, 1], llm_latency: [1.234, null] },
        '{model="b,c"}': { time: [1.01], value: [1e6] },
        default: { time: [0], value: [0] },
      },
    });
  });

  test.each([
    ['a vector', reply('vector', [{ metric: {}, value: [seconds(0), '7'] }])],
    ['a scalar', reply('scalar', [seconds(0), '7'])],
    [
      'the data alone',
      json({ resultType: 'matrix', result: [{ metric: {}, values: points('7') }] }),
    ],
    ["promtool's list", json([{ metric: {}, values: points('7') }])],
  ])('reads %s', async (_, text) => {
    expect(await seriesIn(text)).toMatchObject({
      format: 'JSON: Prometheus',
      found: { default: { time: [0], value: [7] } },
    });
  });

  test("takes no metric for one of Waver's flags or names", async () => {
    const result = ['fault', 'node', 'time'].map((__name__) => ({
      metric: { __name__ },
      values: points('7'),
    }));
    expect((await seriesIn(reply('matrix', result))).found).toEqual({
      fault: { time: [0], fault_value: [7] },
      node: { time: [0], node_value: [7] },
      time: { time: [0], time_value: [7] },
    });
  });

  test('passes on warnings, and tells of infinite values', async () => {
    const result = [{ metric: {}, values: points('1', '+Inf') }];
    const { warned, found } = await seriesIn(
      reply('matrix', result, { warnings: ['a store is down'] }),
    );
    expect(found.default.value).toEqual([1, null]);
    expect(warned).toMatch(/reported: "a store is down"[^]*point 2, an infinite value/);
  });

  test.each([
    [json({ status: 'error', errorType: 'bad_data', error: 'unclosed (' }), /"unclosed \("/],
    [reply('matrix', []), /^The input is empty/],
    [reply('matrix', [{ metric: {}, values: points('NaN') }]), /No numbers/],
    [reply('matrix', [{ metric: {}, values: points('1', 'x') }]), /point 2, value is "x"/],
    [reply('matrix', [{ metric: {}, values: [[null, '1']] }]), /has no time/],
    [reply('matrix', [{ metric: {}, histograms: [[seconds(0), {}]] }]), /native histograms/],
  ])('refuses %s', async (text, message) => {
    expect(await refusalOf(text)).toMatch(message);
  });
});

describe('CloudWatch', () => {
  const result = (Id: string, minutes: number[], StatusCode = 'Complete') => ({
    Id,
    Label: 'Latency',
    Timestamps: minutes.map(iso),
    Values: minutes.map((minute) => minute * 10),
    StatusCode,
  });

  test('joins the pages of a query oldest first, and keeps queries of one label apart', async () => {
    const pages = [result('a', [3, 2], 'PartialData'), result('b', [1]), result('a', [1, 0])];
    expect(await seriesIn(json({ MetricDataResults: pages, Messages: [] }))).toEqual({
      format: 'JSON: CloudWatch',
      warned: '',
      found: {
        Latency: { time: [0, 1, 2, 3], value: [0, 10, 20, 30] },
        'Latency (b)': { time: [1], value: [10] },
      },
    });
  });

  test('warns of what is missing', async () => {
    const { warned } = await seriesIn(
      json({
        MetricDataResults: [result('a', [1], 'PartialData'), result('b', [], 'Forbidden')],
        Messages: [{ Code: 'MaxMetricsExceeded', Value: 'Too many metrics' }],
        NextToken: 'abc',
      }),
    );
    for (const said of ['PartialData', 'Forbidden', 'no points', 'Too many metrics', 'NextToken'])
      expect(warned).toContain(said);
  });

  test('refuses lists of unequal length', async () => {
    const text = json({ MetricDataResults: [{ ...result('a', [1, 0]), Values: [1] }] });
    expect(await refusalOf(text)).toMatch(/2 times for 1 values/);
  });

  test('sorts statistics, with a metric for each', async () => {
    const Datapoints = [1, 2, 0].map((minute) => ({
      Timestamp: iso(minute),
      Average: minute,
      ExtendedStatistics: { 'p99.9': minute * 2 },
      Unit: 'Seconds',
    }));
    expect(await seriesIn(json({ Datapoints, Label: 'Latency' }))).toEqual({
      format: 'JSON: CloudWatch',
      warned: '',
      found: { Latency: { time: [0, 1, 2], average: [0, 1, 2], p99_9: [0, 2, 4] } },
    });
  });

  test('reads what Python prints of a reply', async () => {
    const text = `{'Label': 'Errors', 'Datapoints': [{'Timestamp': datetime.datetime(2026, 3, 1, 10, 0, tzinfo=tzutc()), 'Sum': 4.0, 'Unit': 'Count'}], 'ResponseMetadata': {'HTTPStatusCode': 200}}`;
    expect((await seriesIn(text)).found).toEqual({ Errors: { time: [0], sum: [4] } });
  });
});

describe('Datadog', () => {
  test('version 1 has a series for each scope', async () => {
    const series = ['model:a', 'model:b'].map((scope, at) => ({
      metric: 'llm.latency',
      aggr: 'avg',
      scope,
      pointlist: [
        [ms(0), at],
        [ms(1), null],
      ],
    }));
    expect(await seriesIn(json({ status: 'ok', resp_version: 1, series, values: [] }))).toEqual({
      format: 'JSON: Datadog',
      warned: '',
      found: {
        'avg:llm.latency{model:a}': { time: [0, 1], llm_latency: [0, null] },
        'avg:llm.latency{model:b}': { time: [0, 1], llm_latency: [1, null] },
      },
    });
  });

  test('version 1 keeps series apart that share an expression', async () => {
    const series = ['model:a', 'model:b', 'model:b'].map((scope) => ({
      expression: 'a / b',
      scope,
      pointlist: [[ms(0), 1]],
    }));
    expect(Object.keys((await seriesIn(json({ series }))).found)).toEqual([
      'a / b {model:a}',
      'a / b {model:b}',
      'a / b {model:b} (3)',
    ]);
  });

  test('version 2 shares its times', async () => {
    const attributes = {
      series: [
        { group_tags: ['model:a'], query_index: 0 },
        { group_tags: [], query_index: 1 },
      ],
      times: [ms(0), ms(1)],
      values: [
        [1, null],
        [3, 4],
      ],
    };
    expect(await seriesIn(json({ data: { type: 'timeseries_response', attributes } }))).toEqual({
      format: 'JSON: Datadog',
      warned: '',
      found: {
        'query 0{model=a}': { time: [0, 1], value: [1, null] },
        'query 1': { time: [0, 1], value: [3, 4] },
      },
    });
  });

  test.each([
    [{ status: 'error', res_type: 'time_series', series: [], error: 'Bad rule' }, /"Bad rule"/],
    [{ status: 'ok', res_type: 'time_series', resp_version: 1, series: [] }, /is empty/],
    [{ data: { type: 'timeseries_response', attributes: {} }, errors: 'Bad rule' }, /"Bad rule"/],
  ])('refuses %j', async (reply, message) => {
    expect(await refusalOf(json(reply))).toMatch(message);
  });
});

describe('InfluxDB', () => {
  const TWO_SCHEMAS = `#datatype,string,long,dateTime:RFC3339,double,string,string,string
#group,false,false,false,false,true,true,true
#default,_result,,,,,,
,result,table,_time,_value,_field,_measurement,gpu
,,0,${iso(0)},0.5,load,llm,0
,,0,${iso(1)},,load,llm,0
,,1,${iso(0)},0.7,load,llm,1

#group,false,false,true,true,false,false,true,true
#datatype,string,long,string,string,dateTime:RFC3339,boolean,string,string
#default,_result,,,,,,,
,result,table,_field,_measurement,_time,_value,model,zone
,,2,up,llm,${iso(0)},true,a,eu

#group,false,false,false,false,true,true
#datatype,string,long,dateTime:RFC3339,string,string,string
#default,_result,,,,,
,result,table,_time,_value,_field,_measurement
,,3,${iso(0)},hello,note,llm
`;

  test.each([
    ['with annotations', TWO_SCHEMAS],
    ['without them', TWO_SCHEMAS.replace(/^#.*\n/gm, '').replaceAll('\n', '\r\n')],
  ])('reads several schemas %s', async (_, text) => {
    expect(await seriesIn(text)).toEqual({
      format: 'CSV: InfluxDB',
      warned: 'Left out "note", which holds text.',
      found: {
        'llm.load{gpu=0}': { time: [0, 1], load: [0.5, null] },
        'llm.load{gpu=1}': { time: [0], load: [0.7] },
        'llm.up{model=a, zone=eu}': { time: [0], up: [1] },
      },
    });
  });

  test('gives a pivoted table a metric for each field', async () => {
    const text = `,result,table,_time,_measurement,model,errors,load\n,_result,0,${iso(0)},llm,a,1,\n,_result,0,${iso(1)},llm,a,2,0.5`;
    expect((await seriesIn(text)).found).toEqual({
      'llm{model=a}': { time: [0, 1], errors: [1, 2], load: [null, 0.5] },
    });
  });

  test('keeps tables apart whose labels are alike', async () => {
    const text = `#group,false,false,false,false\n,result,table,_time,_value\n,,0,${iso(0)},1\n,,1,${iso(0)},2`;
    expect(Object.values((await seriesIn(text)).found)).toEqual([
      { time: [0], value: [1] },
      { time: [0], value: [2] },
    ]);
  });

  test("has a series for each name and set of tags in InfluxQL's CSV", async () => {
    const time = `${ms(0)}000000`;
    const text = `name,tags,time,mean\nllm,"z=1,model=a\\ b",${time},1\nllm,model=c,${time},2\n\nname,tags,time,max\ngpu,,${time},3`;
    expect(await seriesIn(text)).toEqual({
      format: 'CSV: InfluxDB',
      warned: '',
      found: {
        'llm{model=a b, z=1}': { time: [0], mean: [1] },
        'llm{model=c}': { time: [0], mean: [2] },
        gpu: { time: [0], max: [3] },
      },
    });
  });

  test('keeps results apart, and times an aggregate by the end of its range', async () => {
    const text = `,result,table,_start,_stop,_field,_value\n,min,0,${iso(0)},${iso(5)},load,1\n,max,0,${iso(0)},${iso(5)},load,9`;
    expect((await seriesIn(text)).found).toEqual({
      'load{result=min}': { time: [5], load: [1] },
      'load{result=max}': { time: [5], load: [9] },
    });
  });

  test.each([
    ['#datatype,string,string\n,error,reference\n,no such bucket,897', /"no such bucket"/],
    [`${TWO_SCHEMAS}\n,error,reference\n,out of memory,`, /"out of memory"/],
    [TWO_SCHEMAS.replace('0.7,load,llm,1', '0.7'), /At line 7, there are 5 cells/],
    [TWO_SCHEMAS.replace('0.7', 'high'), /At line 7, load is "high"/],
  ])('refuses case %#', async (text, message) => {
    expect(await refusalOf(text)).toMatch(message);
  });
});

describe('training tools', () => {
  const HEADER = 'run_id,key,value,step,timestamp';

  test('MLflow has a series for each run and key', async () => {
    const text = `${HEADER}\nr1,loss,2,0,${ms(0)}\nr2,loss,3,0,${ms(0)}\nr1,loss,NaN,1,${ms(1)}\nr1,f1,0.5,1,${ms(1)}`;
    expect(await seriesIn(text)).toEqual({
      format: 'CSV: MLflow',
      warned: '',
      found: {
        'loss{run=r1}': { time: [0, 1], value: [2, null], step: [0, 1] },
        'loss{run=r2}': { time: [0], value: [3], step: [0] },
        'f1{run=r1}': { time: [1], value: [0.5], step: [1] },
      },
    });
  });

  test('MLflow keeps its series apart beside a column that was added', async () => {
    const text = `${HEADER},Cost\nr1,loss,2,0,${ms(0)},5\nr2,loss,3,0,${ms(0)},6`;
    expect((await seriesIn(text)).found).toEqual({
      'loss{run=r1}': { time: [0], value: [2], step: [0], cost: [5] },
      'loss{run=r2}': { time: [0], value: [3], step: [0], cost: [6] },
    });
  });

  test.each([
    ['MLflow', `${HEADER}\nr1,loss,2.5,7,${ms(1)}`],
    ['TensorBoard', `Wall time,Step,Value\n${seconds(1)}.0001,7,2.5`],
  ])('one series of %s has no name', async (tool, text) => {
    expect(await seriesIn(text)).toEqual({
      format: `CSV: ${tool}`,
      warned: '',
      found: { default: { time: [1], value: [2.5], step: [7] } },
    });
  });
});

describe('Grafana', () => {
  test.each([
    [
      '\uFEFFsep=;\r\n"Time";"p95";"Queue"\r\n2026-03-01 10:00:00;1.40 s;3 jobs\r\n2026-03-01 10:01:00;850 ms;',
      { default: { time: [0, 1], p95: [1400, 850], queue: [3, null] } },
    ],
    [
      `"Time","{model=""a""}","b"\n${ms(0)},1,undefined\n${ms(1)},,2`,
      { default: { time: [0, 1], '{model="a"}': [1, null], b: [null, 2] } },
    ],
    [
      `Series;Time;Value\na;${iso(0)};0.5\na;${iso(1)};null\nb;${iso(0)};2`,
      { a: { time: [0, 1], value: [0.5, null] }, b: { time: [0], value: [2] } },
    ],
    [
      `sep=;\n"Series";"Time";"Value"\n"a";"${iso(0)}";1,234.5`,
      { a: { time: [0], value: [1234.5] } },
    ],
    [
      `"Time","Metric","Value"\n${ms(0)},a,1\n${ms(0)},b,2`,
      { a: { time: [0], value: [1] }, b: { time: [0], value: [2] } },
    ],
    [
      `"Time","__name__","job","Value"\n${ms(0)},up,a,1\n${ms(0)},up,b,0`,
      { 'up{job=a}': { time: [0], value: [1] }, 'up{job=b}': { time: [0], value: [0] } },
    ],
    [
      `"Time";"p95"\n${iso(0)};850 ms\n${iso(1)};1.400 s\n${iso(2)};No data\n${iso(3)};∞`,
      { default: { time: [0, 1, 2, 3], p95: [850, 1400, null, null] } },
    ],
    [
      `"Time","200","500","Value","Value"\n${ms(0)},1,2,3,4`,
      { default: { time: [0], 200: [1], 500: [2], value: [3], value_2: [4] } },
    ],
    [
      `"Time","error","warn"\n${ms(0)},0,1\n${ms(1)},2,7`,
      { default: { time: [0, 1], error: [0, 2], warn_value: [1, 7] } },
    ],
    [
      `"Time","prompt","response"\n${ms(0)},850 ms,1.40 s`,
      { default: { time: [0], prompt: [850], response: [1.4] } },
    ],
  ])('reads %j', async (text, found) => {
    expect(await seriesIn(text)).toEqual({
      found,
      format: expect.stringMatching(/: Grafana$/),
      warned: expect.any(String),
    });
  });

  test('is not the name of any table with times', async () => {
    expect((await read(`Time,Latency\n${iso(0)},1`)).format).toBe('CSV');
    const answers = `"Time","prompt","response"\n"${iso(0)}","5 apples less 1?","4"`;
    expect((await read(answers)).format).toBe('CSV: one answer a row');
  });
});

test.each([
  'Episode\tState\tTime (Europe/Paris)\tCI\tAL\tWarning\tFault code\tGhost streak\tfailed\tlatency',
  [
    'Run',
    'State',
    'Time (Europe/Paris)',
    WORDS.ci,
    WORDS.al,
    WORDS.warn,
    WORDS.faultCode,
    WORDS.streak,
    'Unusable samples (failed)',
    'latency',
  ].join('\t'),
])("Waver's table can be pasted back under the headings %j", async (headings) => {
  const text = [
    headings,
    '1,204\tStable\t2026-03-01 11:00:00\t100.0%\t4\tYes\t0\t2\t33.3%\t–',
  ].join('\n');
  expect((await read(text)).rows).toEqual([
    {
      time: START,
      ci_out: 65535,
      al_out: 4,
      warn: true,
      fault_code: 0,
      ghost_suspect_streak: 2,
      failed: 0.333,
    },
  ]);
});
