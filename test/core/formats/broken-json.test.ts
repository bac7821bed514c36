import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { outcomeOf, read } from './reading';

const pretty = (value, indent = 2) => JSON.stringify(value, null, indent);
const oneALine = (rows, between = '\n') => rows.map((row) => JSON.stringify(row)).join(between);
const episode = (index) => ({ note: `row ${index}`, ci: 0.25, al: 1, ms: 1000 + index });

/** Each layout writes episodes in a way that people have them. */
const LAYOUTS = {
  list: (rows) => pretty(rows),
  tabs: (rows) => JSON.stringify({ episodes: rows, name: 'a' }, null, '\t'),
  compact: (rows) => `[\n${oneALine(rows, ',\n')}\n]`,
  unindented: (rows) => `[${oneALine(rows, ',\n')}]`,
  lines: (rows) => oneALine(rows),
  documents: (rows) => rows.map((row) => pretty(row)).join('\n'),
  fleet: (rows) => pretty({ nodes: [{ episodes: rows.slice(0, 2) }, { episodes: rows.slice(2) }] }),
  envelope: (rows) => pretty({ reply: { data: rows } }, 4),
  fence: (rows) => `Here it is:\n\n\`\`\`json\n${pretty(rows)}\n\`\`\`\n`,
};

/** Each damage is a replacement in the line that has its text. */
const DAMAGES = {
  'a level out of range': ['"al":', /("al": ?)1/, '$17'],
  'a 45 among fractions': ['"ci":', '0.25', '45'],
  'text for a number': ['"ci":', '0.25', '"high"'],
  'a lost closing quote': ['"note":', /(row \d+)"/, '$1'],
  'a lost opening quote': ['"note":', '"row', 'row'],
  'a lost quote after a key': ['"al":', '"al"', '"al'],
  'a lost quote before a key': ['"al":', '"al"', 'al"'],
  'a lost colon': ['"al":', '"al":', '"al" '],
  'a lost comma': ['"ci":', '0.25,', '0.25 '],
  'a lost value': ['"ci":', '0.25', ''],
  'a bad number': ['"ci":', '0.25', '0.2.5'],
  'a stray bracket': ['"ci":', '0.25', '0.25]'],
  'a stray apostrophe': ['"ci":', '0.25', "0.25'"],
};

const damaged = fc
  .record({
    layout: fc.constantFrom(...Object.keys(LAYOUTS)),
    damage: fc.constantFrom(...Object.keys(DAMAGES)),
    // The longer inputs span several blocks.
    count: fc.oneof({ arbitrary: fc.integer({ min: 4, max: 9 }), weight: 9 }, fc.constant(2500)),
    pick: fc.nat(),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    lead: fc.constantFrom('', '\n\n', '\uFEFF'),
  })
  .map(({ layout, damage, count, pick, lineEnd, lead }) => {
    const rows = Array.from({ length: count }, (_, index) => episode(index));
    const lines = (lead + LAYOUTS[layout](rows)).split('\n');
    const [mark, from, to] = DAMAGES[damage];
    const at = lines.flatMap((line, index) => (line.includes(mark) ? index : []))[pick % count];
    const text = lines.with(at, lines[at].replace(from, to)).join(lineEnd);
    return {
      text,
      line: at + 1,
      count,
      layout,
      damage,
      [fc.toStringMethod]: () => `${layout}, ${damage}, line ${at + 1}: ${text.slice(0, 400)}`,
    };
  });

test('a refusal gives the line that was damaged', () =>
  fc.assert(
    fc.asyncProperty(damaged, async ({ text, line }) => {
      const outcome = await outcomeOf(text);
      expect(outcome).toMatchObject({
        refusal: { line, message: expect.stringMatching(`line ${line}\\b`) },
      });
      expect(JSON.stringify(outcome)).not.toContain('ends before');
    }),
    { numRuns: 400 },
  ));

test('skipping counts every row that is lost, or else refuses at the line', () =>
  fc.assert(
    fc.asyncProperty(damaged, async ({ text, line, count }) => {
      const outcome = await outcomeOf(text, { skipBadRows: true });
      if (!outcome.ok) return void expect(outcome.refusal.line).toBe(line);
      const { series, skippedRows, warnings } = outcome.reading;
      expect(series.reduce((sum, { episodes }) => sum + episodes.length, skippedRows)).toBe(count);
      expect(warnings).toContainEqual({ message: expect.stringContaining('Skipped'), line });
    }),
    { numRuns: 400 },
  ));

test('JSON that is cut short is called so, at its last line', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom('list', 'tabs', 'compact', 'fleet', 'envelope'),
      fc.nat(),
      async (layout, pick) => {
        const whole = LAYOUTS[layout]([0, 1, 2, 3].map(episode));
        const text = whole.slice(0, 10 + (pick % (whole.length - 10)));
        expect(await outcomeOf(text)).toMatchObject({
          refusal: {
            message: expect.stringContaining('ends before'),
            line: text.trimEnd().split('\n').length,
          },
        });
      },
    ),
  ));

const point = (value) => ({
  metric: { __name__: 'ci' },
  values: [
    [1.8e9, '0.1'],
    [1.9e9, value],
  ],
});
const BAD = 'BAD';

test.each([
  ['a frame by columns', { ci: [0.1, 0.2], al: [1, BAD] }, {}],
  ['a frame by row numbers', { ci: { 0: 0.1, 1: 0.2 }, al: { 0: 1, 1: BAD } }, {}],
  [
    'a split frame',
    {
      columns: ['ci', 'al'],
      data: [
        [0.1, 1],
        [0.2, BAD],
      ],
    },
    {},
  ],
  ['scores', { name: 'a', scores: [0.1, 0.2, BAD] }, {}],
  [
    'a fleet of scores',
    {
      nodes: [
        [0.1, 0.2, 0.3],
        [0.1, BAD, 0.3],
      ],
    },
    {},
  ],
  ['a round', { time: 1.8e9, nodes: [{ ci: 0.1 }, { node: 'b', ci: 0.1, al: BAD }] }, {}],
  ['a snapshot', { snapshot: { nodes: [{ ci: 0.1 }, { node: 'b', ci: 0.1, al: BAD }] } }, {}],
  ['a path', { rows: [{ a: { n: 1 } }, { a: { m: 1, n: BAD } }] }, { jsonPath: 'rows.a.n' }],
  [
    'a pointed log',
    { rows: [{ a: { n: 1 } }, { b: 1, a: { m: 1, n: BAD } }] },
    { valueField: 'a.n' },
  ],
  [
    'an answer',
    [
      { prompt: 'a', answer: 'b', time: 1.8e9 },
      { prompt: 'a', answer: 'b', time: BAD },
    ],
    {},
  ],
  [
    'recorded answers',
    [
      { prompt: 'a', responses: ['b'] },
      { prompt: 'a', responses: BAD },
    ],
    {},
  ],
  ['a probe result', [{ method: 'exact', scores: [1, BAD] }], {}],
  ['Prometheus', { data: { result: [point('0.2'), point(BAD)], resultType: 'matrix' } }, {}],
  [
    'CloudWatch',
    { MetricDataResults: [{ Id: 'a', Timestamps: [1.8e9, BAD], Values: [1, 2] }] },
    {},
  ],
])('a bad value in %s has its line', async (_, document, choices) => {
  const text = pretty(document);
  const line = text.split('\n').findIndex((each) => each.includes(BAD)) + 1;
  expect(await outcomeOf(text, choices)).toMatchObject({ refusal: { line } });
});

const TAGGED = [0, 1, 2].map((index) => ({ ...episode(index), tags: ['a', 'b'] }));

test.each([
  ['compact', 3, '}', 'a closing "}" is missing'],
  ['list', 21, '}', 'a closing "}" is missing'],
  ['list', 17, '[', 'an opening "[" is missing'],
  ['list', 12, '{', 'a bracket is missing'],
  ['fleet', 3, '{', 'a bracket is missing'],
  ['documents', 6, '[', 'an opening "[" is missing'],
  ['documents', 10, '}', 'a closing "}" is missing'],
  ['tabs', 2, '[', 'an opening "[" is missing'],
  ['envelope', 2, '{', 'an opening "{" is missing'],
])('in the layout %s, line %i is given for its lost %s', async (layout, line, bracket, problem) => {
  const lines = LAYOUTS[layout](TAGGED).split('\n');
  const text = lines.with(line - 1, lines[line - 1].replace(bracket, '')).join('\n');
  expect(await outcomeOf(text)).toMatchObject({
    refusal: { line, message: expect.stringContaining(problem) },
  });
});

test('JSON without its first bracket is not taken for a table', async () => {
  expect(await outcomeOf(LAYOUTS.fleet(TAGGED).slice(1))).toMatchObject({
    refusal: { line: 2, message: expect.stringContaining('lacks its opening') },
  });
});

test('a bad value in a tool result has the line of the text that holds it', async () => {
  const text = pretty({ content: [{ type: 'text', text: pretty([{ ci: 0.1, al: 7 }]) }] });
  expect(await outcomeOf(text)).toMatchObject({
    refusal: { line: 5, message: expect.stringContaining('At line 5, line 4 of its text') },
  });
});

describe('rows that are lost together are all counted', () => {
  const [a, b, c, d] = [0, 1, 2, 3].map((index) => JSON.stringify(episode(index)));

  test.each([
    [`${a.slice(9)}\n${b}\n${c.slice(0, 30)}\n${d}`, 2],
    [`${a}\n${b}${c.slice(0, 30)}\n${d}`, 2],
    [`[\n${a},\n${b.replace('1",', '1,')},\n${c.replace('2",', '2,')},\n${d}\n]`, 2],
    [`[\n${a},\n${b}\n${c},\n${d}\n]`, 0],
    [`[\n${a},\n${b.slice(0, -1)},\n${c},\n${d}\n]`, 1],
  ])('in %s', async (text, lost) => {
    const { rows, skippedRows } = await read(text, { skipBadRows: true });
    expect([rows.length, skippedRows]).toEqual([4 - lost, lost]);
  });
});
