import { describe, expect, test } from 'vitest';
import { outcomeOf, read } from './reading';

const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const RECORDS = [
  { q: 'Hi', score: 1 },
  { q: 'Bye', score: 2 },
];

async function refusalOf(input, choices = {}) {
  const outcome = await outcomeOf(input, choices);
  if (outcome.ok) throw new Error(`Read as ${outcome.reading.format}`);
  return outcome.refusal;
}

describe('a document whose substance would be dropped', () => {
  test('is refused with what was seen, its line and the way out', async () => {
    const refusal = await refusalOf(JSON.stringify({ version: 2, runs: RECORDS }, null, 2));
    expect(refusal).toMatchObject({
      line: 3,
      pointing: { fields: expect.stringContaining('score') },
    });
    expect(refusal.message).toMatch(
      /2 records under "runs" \(with "q" and "score"\).*keep only "version".*answers\.md/,
    );
  });

  test.each([
    [lines({ version: 2, a: { b: { c: { d: RECORDS } } } }), 'a.b.c.d'],
    [lines({ schemaVersion: '3', results: RECORDS.slice(1) }), 'results'],
    [lines({ version: 2, series: RECORDS }), 'series'],
    [lines({ version: 2, tags: [{ a: 1 }], rows: RECORDS }), 'rows'],
    [lines({ took: 5, timed_out: false, hits: { hits: RECORDS } }), 'hits.hits'],
    [lines({ version: 2, fault: false, rows: RECORDS }), 'rows'],
    [lines({ version: 2, temperature: 0.7, runs: RECORDS.slice(1) }), 'runs'],
    [lines(...Array(2).fill({ version: 2, temperature: 0.7, runs: RECORDS })), 'runs'],
    [lines({ elapsed: 1.2, rows: RECORDS }), 'rows'],
    [lines({ count: 1, data: [{ ci: 900 }] }), 'data'],
    [lines({ version: 1, points: [[1, 2]] }), 'points'],
    [lines({ version: 1, results: { task: { accuracy: 0.5 } } }), 'results.task'],
    [lines({ total: 2, results: { a: RECORDS[0], b: RECORDS[1] } }), 'results'],
    [lines({ elapsed: 1.2, results: { a: RECORDS[0], b: RECORDS[1] } }), 'results'],
    [
      lines({ event_id: 0, data: { sampled: 'A' } }, { event_id: 1, data: { sampled: 'B' } }),
      'data',
    ],
    [lines({ version: 1, answers: ['a', 'b'] }), 'answers'],
    [lines({ name: 'x', items: RECORDS }), 'items'],
    [lines({ version: 2, items: RECORDS }, { version: 2, items: RECORDS }), 'items'],
    [
      lines({ run_id: 1, time: 1.8e9, items: [] }, { run_id: 2, time: 1.9e9, items: RECORDS }),
      'items',
    ],
    [lines({ cost: 1, rows: [{ ci: 900 }] }, { cost: 2, rows: [{ ci: 900 }] }), 'rows'],
    [lines([{ version: 2, items: RECORDS }]), 'items'],
    [lines({ content: [{ text: lines({ version: 2, items: RECORDS }) }] }), 'items'],
  ])('is refused: %s', async (input, path) => {
    expect((await refusalOf(input)).message).toContain(`under "${path}"`);
  });

  test.each([
    [{ version: 2 }],
    [{ latency: 120, tokens: 7, version: 2 }],
    [{ latency: 120, usage: { tokens: 7 }, flags: ['a'] }],
    [{ latency: 120, tags: RECORDS }],
    [{ ci_out: 900, version: 2, calls: RECORDS }],
    [
      { version: 2, latency: 120, spans: RECORDS },
      { version: 2, latency: 130, spans: RECORDS },
    ],
    [{ latency: 120, meta: { host: { cores: 2 }, client: { retries: 1 } } }],
    [{ count: 5, labels: { job: 'a' } }],
    [
      { latency: 120, spans: RECORDS },
      { latency: 130, spans: RECORDS },
    ],
  ])('is not one with numbers of its own: %j', async (...rows) => {
    const numbers = (row) => Object.entries(row).filter(([, value]) => typeof value === 'number');
    expect((await read(lines(...rows))).rows).toEqual(
      rows.map((row) => Object.fromEntries(numbers(row))),
    );
  });

  test.each([
    [{ count: 5, items: RECORDS }, { count: 5 }],
    [{ total: 5, tags: RECORDS }, { total: 5 }],
    [{ status: 500, error: 'Down' }, { status: 500 }],
  ])('is not a log that follows %j over time', async (row, kept) => {
    const { rows } = await read(lines({ time: 1.8e9, ...row }, { time: 1.9e9, ...row }));
    expect(rows).toMatchObject([kept, kept]);
  });

  test('is read once it is pointed at', async () => {
    const input = lines({ version: 2, runs: RECORDS });
    expect((await read(input, { valueField: 'score' })).rows).toEqual([{ value: 1 }, { value: 2 }]);
  });
});

describe('an error', () => {
  const TEXT = 'Insufficient credits: this request needs 12, and the account has 3 left';

  test.each([
    { error: TEXT },
    { error: TEXT, status: 402, credits_remaining: 3 },
    { error: { message: TEXT, code: 402 } },
    { error: true, message: TEXT },
    { errors: [TEXT] },
    { errors: [{ message: TEXT }], data: null },
    { error: TEXT, episodes: [] },
    { jsonrpc: '2.0', id: 1, error: { code: -32000, message: TEXT } },
    { content: [{ type: 'text', text: JSON.stringify({ error: TEXT }) }] },
  ])('in place of data is quoted: %j', async (reply) => {
    expect((await refusalOf(lines(reply))).message).toContain(`"${TEXT}"`);
  });

  test('among replies is quoted with its line', async () => {
    const reply = { episodes: [{ ci_out: 900 }] };
    const { warnings } = await read(lines(reply, { error: TEXT }, reply));
    expect(warnings).toContainEqual({ message: expect.stringContaining(TEXT), line: 2 });
  });

  test.each([
    { error: 0.25 },
    { error: null, latency: 5 },
    { error: '', latency: 5 },
    { errors: 3 },
  ])('is not seen in %j', async (row) => expect((await read(lines(row))).warned).toBe(''));
});

describe('the length of a run', () => {
  const scores = [100, 200, 300, 400, 500, 1000];
  const cisOf = async (input, choices = {}) =>
    (await read(input, choices)).rows.map((row) => row.ci_out);

  test.each([
    [{ scores, n: 2 }, {}, [100, 100, 500]],
    [{ config: { n: 6 }, scores }, {}, [900]],
    [{ scores: [100, 300], n: 2 }, {}, [200]],
    [{ nodes: [scores], n: 6 }, {}, [900]],
    [{ nodes: [{ scores, n: 6 }] }, {}, [900]],
    [{ scores, n: 2 }, { runLength: 6 }, [900]],
    [{ scores: [...scores, ...scores], n: 12 }, {}, [200, 600, 200, 600]],
  ])('of %j with %j', async (input, choices, cis) => {
    expect(await cisOf(lines(input), choices)).toEqual(cis);
  });

  test.each([
    [JSON.stringify({ scores: [], n: 9 }, null, 1), 3, /n is 9; expected 2 to 8/],
    [lines({ scores, n: 2 }, { scores, config: { n: 3 } }), 2, /config.n is 3, but it was 2/],
  ])('is refused in %s', async (input, line, message) => {
    expect(await refusalOf(input)).toEqual({
      message: expect.stringMatching(message),
      choice: 'runLength',
      line,
    });
  });
});

test.each([1, 50_000])('a second list beside %i episodes is named', async (length) => {
  const episodes = Array(length).fill({ ci_out: 900 });
  const more = [{ ci_out: 60000 }];
  for (const document of [
    { episodes, more },
    { more, episodes },
  ]) {
    expect((await read(JSON.stringify(document))).warned).toContain('1 record under "more"');
  }
  expect((await read(JSON.stringify({ episodes, tags: [{ name: 'x' }] }))).warned).toBe('');
});
