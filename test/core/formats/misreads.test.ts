import { describe, expect, test } from 'vitest';
import { outcomeOf, read } from './reading';

const refusalOf = async (text: string, choices = {}) => {
  const outcome = await outcomeOf(text, choices);
  return outcome.ok ? undefined : outcome.refusal;
};
const column = (rows, name: string) => rows.map((row) => row[name]);

describe('a stray quote', () => {
  const STRAYS = [
    'ci_out,note\n1000,ok\n2000,"slow\n60000,ok\n3000,"retried"\n',
    'ci_out,note\r\n1000,ok\r\n2000,"slow\r\n60000,ok\r\n3000,"retried"',
    'ci_out\tnote\n1000\tok\n2000\t"slow\n60000\tok\n3000\t"a, b"\n',
    'ci_out,note\n1000,ok\n2000,"slow\n60000,ok\n3000,ok\n',
    'ci_out,note\n1000,ok\n2000,"slow\n60000,""\n3000,ok\n',
    'ci_out,note\n1000,ok\n2000,"slow\n60000,ok\n3000,a screen of 27"\n',
    'ci_out,note\n1000,ok\n2000,"slow\n60000,a screen of 27"\n3000,ok\n',
    'note,ci_out\nok,1000\n"slow,2000\nok,60000\nlate",3000\n',
    'ci_out,note\n1000,ok\n"2000,slow\n60000,ok\n"3000",ok\n',
    'ci_out\n1000\n"2000\n60000\n"3000"\n',
    'note,ci_out,tag\nok,1000,a\n"slow,2000,"b"\nok,60000,c\nok,3000,d\n',
  ];

  test.each(STRAYS)('is refused at its line in %j', async (text) => {
    expect(await refusalOf(text)).toMatchObject({
      message: expect.stringMatching(/^At line 3, a quote/),
      line: 3,
    });
  });

  test.each(STRAYS)('costs only its own row in %j', async (text) => {
    const { rows, skippedRows } = await read(text, { skipBadRows: true });
    expect(column(rows, 'ci_out')).toEqual([1000, 60000, 3000]);
    expect(skippedRows).toBe(1);
  });

  test('is counted each time, and leaves later lines their numbers', async () => {
    const text = 'ci_out,note\n1000,"a\n2000,"b\n3000,"c\nd"\nbad,e\n4000,"f';
    const { rows, warned } = await read(text, { skipBadRows: true });
    expect(column(rows, 'ci_out')).toEqual([3000]);
    expect(warned).toMatch(/Skipped 4 bad rows. At line 2.*line 3; line 6; line 7\./);
  });

  test('is found however far the next quote is', async () => {
    const text = `ci_out,note\n1000,"slow\n${`60000,${'x'.repeat(999)}\n`.repeat(5000)}900,"ok"\n`;
    expect(await refusalOf(text)).toMatchObject({ line: 2 });
    expect((await read(text, { skipBadRows: true })).rows).toHaveLength(5001);
  });

  test('in the header cannot be skipped', async () => {
    const text = 'ci_out,"note\n1000,a\n2000,"b"\n';
    expect(await refusalOf(text, { skipBadRows: true })).toMatchObject({ line: 1 });
  });

  test.each([
    '"First, this.\nThen ""that"", too.\n\n1, 2, 3"',
    '"a\r\nb" ',
    '"id,name\nAda,1\nBo,2"',
    '"Hello, you" she said',
  ])('is not seen in the cell %j', async (cell) => {
    const { rows, warned } = await read(`ci_out,note\n1000,${cell}\n2000,ok\n`);
    expect(column(rows, 'ci_out')).toEqual([1000, 2000]);
    expect(warned).not.toMatch(/quote/);
  });

  test.each([
    'prompt,response\nQ?,A\nQ?,"B\nQ?,C\nQ?,D"\n',
    'id,model,prompt,response\n1,m,Q?,A\n2,m,R?,"B\n3,m,S?,C"\n',
  ])('is refused where it hides answers: %j', async (text) => {
    expect(await refusalOf(text)).toMatchObject({ line: 3 });
  });

  test('is not what an answer has that echoes its prompt', async () => {
    expect((await read('prompt,response\nHi,"Well.\nHi, you"\nHi,Hello')).rows).toHaveLength(1);
  });

  test.each(['Here:\n1,2,3\n4,5,6\n7,8,9', 'Here:\n1,Ada,Lima\n2,Bo,Cusco'])(
    'is not what the answer %j has',
    async (answer) => {
      const { series } = await read(`id,prompt,response\n1,A table?,"${answer}"\n2,A table?,No`);
      expect(series[0].answers.rows[0].responses).toEqual([answer, 'No']);
    },
  );

  test.each([
    '"Retries:\n3, then none"',
    '"Used\n1,200 tokens"',
    '"id,name\n1,Ada\n2,Bo"',
    '"Sizes:\n1,2\n3,4\n5,6"',
  ])('is only suspected in %j', async (cell) => {
    const { warned } = await read(`ci_out,note\n1000,${cell}\n`);
    expect(warned).toMatch(/At line 2, a quoted cell holds lines that look like rows/);
  });
});

test.each(['1,500', '1.500'])('%s under quoted headings and semicolons is 1.5', async (cell) => {
  const { rows } = await read(`"Time";"latency"\n2026-03-01;2\n2026-03-02;${cell}`);
  expect(column(rows, 'latency')).toEqual([2, 1.5]);
});

describe('scores of only 0 and 1', () => {
  test.each(['ci\n0\n1', 'CI\n0.0\n1.0', '[{"ci":0},{"ci":1.0}]', '{"ci":0}\n{"ci":1}'])(
    'are fractions in %j',
    async (text) => {
      const { rows, guesses, warned } = await read(text);
      expect(column(rows, 'ci_out')).toEqual([0, 65535]);
      expect(guesses[0].description).toMatch(/read as fractions/);
      expect(warned).toMatch(/1 was read as 100%/);
    },
  );

  test('are fractions under ema, and as bare scores', async () => {
    expect((await read('ema\n1\n1')).rows[0].ci_ema_out).toBe(65535);
    expect((await read('1 1 1', { as: 'disagreement' })).rows[0].ci_out).toBe(65535);
  });

  test('stay steps under a full name, with a warning, or on request', async () => {
    const { rows, warned } = await read('ci_out\n0\n1');
    expect(column(rows, 'ci_out')).toEqual([0, 1]);
    expect(warned).toMatch(/one step/);
    expect((await read('ci\n1', { scale: 'q16' })).rows).toEqual([{ ci_out: 1 }]);
  });
});

test.each([
  ['ci\n0.1\n0.2\n45\n0.3', /^At line 4, ci is 45, so it mixes fractions/],
  ['ci\n45\n0.2\n1\n0.3', /^At line 2, ci is 45/],
  ['ci_out\n900\n0.5\n800', /^At line 3, ci_out is 0.5/],
  ['ci\n10%\n20%\n45', /^At line 4, ci is 45, so it mixes percentages/],
  ['{"ci":0.1}\n{"ci":0.2}\n{"ci":45}\n{"ci":0.2}', /^At line 3, ci is 45/],
  ['0.1\n0.2\n45\n', /^At line 3.* is 45/],
])('a score on another scale than the rest is placed in %j', async (text, message) => {
  expect(await refusalOf(text)).toMatchObject({
    message: expect.stringMatching(message),
    choice: 'scale',
    line: expect.any(Number),
  });
});

test.each([
  'series,ci_out\ncaf\u00e9,900\ncafe\u0301,800',
  '[{"model":"cafe\u0301","ci_out":900},{"model":"caf\u00e9","ci_out":800}]',
  '{"nodes":[{"node_name":"cafe\u0301","ci_out":900}]}\n{"nodes":[{"node_name":"caf\u00e9","ci_out":800}]}',
])('two spellings of a name are one series in %j', async (text) => {
  const { series } = await read(text);
  expect(series.map(({ name, episodes }) => [name, episodes.length])).toEqual([['caf\u00e9', 2]]);
});

describe('a zone in the heading of the times', () => {
  const timeOf = async (text: string, choices = {}) =>
    new Date((await read(text, choices)).rows[0].time).toISOString().slice(11, 16);

  test.each([
    ['Time (UTC)', '10:00'],
    ['timestamp_utc', '10:00'],
    ['Date [GMT]', '10:00'],
    ['Time (Europe/Paris)', '09:00'],
    ['Time (UTC+1)', '09:00'],
    ['Time (UTC−03:30)', '13:30'],
    ['Time (+02:00)', '08:00'],
    ['Time (America/Argentina/Buenos_Aires)', '13:00'],
    ['Time (Etc/GMT+5)', '15:00'],
  ])('%s gives %s, whatever zone was chosen', async (heading, time) => {
    const text = `${heading},ci_out\n2026-03-01 10:00:00,900`;
    expect(await timeOf(text, { zone: 'Asia/Tokyo' })).toBe(time);
    expect(await timeOf(JSON.stringify({ [heading]: '2026-03-01 10:00', ci: 900 }))).toBe(time);
    expect((await read(text)).guesses.map(({ choice }) => choice)).not.toContain('zone');
  });

  test("yields to a cell's own", async () => {
    expect(await timeOf('Time (Europe/Paris),ci\n2026-10-25 02:30:00 UTC+1,900')).toBe('01:30');
  });

  test('is left to the user where it is vague', async () => {
    const text = 'Time (IST),ci\n2026-03-01 10:00,900';
    expect((await read(text)).warned).toMatch(/does not say exactly which zone/);
    expect(await timeOf(text, { zone: 'Asia/Kolkata' })).toBe('04:30');
  });

  test('is taken in UTC where there are several', async () => {
    const text = 'Time (local),Time (UTC),ci\n2026-03-01 11:00,2026-03-01 10:00,900';
    expect(await timeOf(text)).toBe('10:00');
  });

  test('is not seen in a unit', async () => {
    expect((await read('Time (ms),ci\n120,900')).rows).toEqual([{ 'time_(ms)': 120, ci_out: 900 }]);
  });
});

describe('units in cells', () => {
  test.each([
    [
      ['850 ms', '1.10 s', '2 mins'],
      [850, 1100, 120_000],
      /in "ms", converting from "s" and "mins"/,
    ],
    [['1.40 s', '0 ns', '850 ms'], [1400, 0, 850], /in "ms"/],
    [['12.5 °C', '-3 °C', '0'], [12.5, -3, 0], /without its unit, "°C"/],
    [['512 MiB', '1.50 GiB'], [512, 1536], /in "MiB"/],
    [['900 B/s', '1.20 kB/s'], [900, 1200], /in "B\/s"/],
    [['950', '1.20 K', '3 Mil'], [950, 1200, 3e6], /"1.20 K" was read as 1200/],
    [['950 req/s', '1.20K req/s'], [950, 1200], /"req\/s"/],
    [['-$950', '$1.20K'], [-950, 1200], /"\$"/],
  ])('%j are %j', async (cells, values, said) => {
    const { rows, warned } = await read(['ci,x', ...cells.map((cell) => `900,${cell}`)].join('\n'));
    expect(column(rows, 'x')).toEqual(values);
    expect(warned).toMatch(said);
  });

  test.each(['timeout', '2 MB'])('the cell %s that spoils a column is placed', async (odd) => {
    const refusal = await refusalOf(
      `time,x\n1772359200,850 ms\n1772359201,1.4 s\n1772359202,${odd}`,
    );
    expect(refusal?.message).toContain(`At line 4, x is "${odd}", which does not convert`);
  });

  test.each([
    ['12 °C', '50 °F'],
    ['1 s', '2 MB'],
    ['7B', '70B'],
    ['8K', '32K'],
    ['3 retries', '4 retries'],
  ])('%s and %s are text', async (first, second) => {
    expect((await read(`ci,x\n900,${first}\n900,${second}`)).warned).toMatch(/of text: "x"/);
  });
});
