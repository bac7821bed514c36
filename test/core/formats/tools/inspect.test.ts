import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { outcomeOf } from '../reading';
import { readLog, refusalOf } from './logs';

const HEADER = {
  version: 2,
  status: 'success',
  eval: { task: 'capitals', model: 'mock/alpha', created: '2026-03-01T10:00:00+00:00' },
};
const choice = (content, stop_reason = 'stop', more = {}) => ({
  message: { role: 'assistant', content, ...more },
  stop_reason,
});
const sample = (epoch, text, more = {}) => ({
  id: 1,
  epoch,
  input: 'Capital of Peru?',
  target: 'Lima',
  output: { choices: [choice(text)], completion: text },
  ...more,
});
const choosing = (...choices) => ({ output: { choices } });
const erring = (message) => ({ output: { choices: [], completion: '' }, error: { message } });
const modelCall = (more = {}) => ({ event: 'model', model: 'mock/alpha', ...more });
const SCORER = { event: 'span_begin', type: 'scorer' };

const jsonLog = (samples, header = HEADER) => JSON.stringify({ ...header, samples }, null, 2);
const zip = (files, level = 6) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, value]) => [
        name,
        strToU8(typeof value === 'string' ? value : JSON.stringify(value)),
      ]),
    ),
    { level },
  );
const filesOf = (samples, header = HEADER) => ({
  '_journal/start.json': { version: 2, eval: header.eval },
  ...Object.fromEntries(samples.map((s) => [`samples/${s.id}_epoch_${s.epoch}.json`, s])),
  'header.json': header,
});
const archive = (samples, header?) => zip(filesOf(samples, header));

describe.each([
  ['JSON: Inspect', jsonLog],
  ['ZIP archive: Inspect .eval', archive],
])('%s', (format, logOf) => {
  const withThird = (more, header?) =>
    readLog(logOf([sample(1, 'Lima'), sample(2, 'Lima'), sample(3, 'Cusco', more)], header));
  const answered = { responses: ['Lima', 'Lima', 'Cusco'], failed: 0, ci_out: 43690 };
  const failed = (error) => ({ failed: 1 / 3, details: [{}, {}, { status: 'failed', error }] });

  test('takes the epochs of a sample as its repeats', async () => {
    expect(await withThird({})).toMatchObject({
      format,
      warned: '',
      episodes: [{ ...answered, model: 'mock/alpha', prompt: 'Capital of Peru?', correct: 2 / 3 }],
    });
  });

  test.each([
    ['an older output, with no completion', choosing(choice('Cusco')), answered],
    ['a completion with no choices', { output: { choices: [], completion: 'Cusco' } }, answered],
    [
      'reasoning before the text',
      choosing(
        choice([
          { type: 'reasoning', reasoning: 'Hm' },
          { type: 'text', text: 'Cusco' },
        ]),
      ),
      answered,
    ],
    [
      'an attachment',
      { ...choosing(choice('attachment://9f')), attachments: { '9f': 'Cusco' } },
      answered,
    ],
    [
      "a scorer's error",
      { error: { message: 'No grader' }, events: [modelCall(), SCORER, { event: 'error' }] },
      answered,
    ],
    [
      'several choices',
      choosing(choice('Cusco'), choice('Puno')),
      { responses: ['Lima', 'Lima', 'Cusco', 'Puno'] },
    ],
    [
      'a tool call',
      choosing(
        choice('', 'tool_calls', { tool_calls: [{ function: 'map', arguments: { z: 1 } }] }),
      ),
      { responses: ['Lima', 'Lima', { toolCalls: [{ name: 'map', arguments: '{"z":1}' }] }] },
    ],
    ['a failed call', erring('HTTP 500'), failed('HTTP 500')],
    [
      'a failure that was scored all the same',
      { error: { message: 'HTTP 500' }, events: [modelCall(), { event: 'error' }, SCORER] },
      failed('HTTP 500'),
    ],
    ['a limit', { ...choosing(), limit: { reason: 'Out of time' } }, failed('Out of time')],
    ['a content filter', choosing(choice('No.', 'content_filter')), { failed: 1 / 3, ci_out: 0 }],
  ])('reads %s', async (_, third, episode) => {
    expect((await withThird(third)).episodes).toMatchObject([episode]);
  });

  test.each([
    [{ events: [modelCall({ cache: 'read' })] }, /^1 of 3 answers came from a cache/],
    [{ events: [modelCall({ cache: 'write' }), SCORER, modelCall({ cache: 'read' })] }, /^$/],
    [choosing(choice('Cusco', 'max_tokens')), /^1 of 3 answers was cut off/],
  ])('given %j, warns %s', async (third, warning) => {
    expect((await withThird(third)).warned).toMatch(warning);
  });

  test('says that a run was cancelled, and does not blame the model', async () => {
    const { warned, episodes } = await withThird(erring('CancelledError("Cancelled")'), {
      ...HEADER,
      status: 'cancelled',
    });
    expect(warned).toMatch(/status is "cancelled".*\n.*the sample was cancelled/);
    expect(episodes).toMatchObject([{ responses: ['Lima', 'Lima'], failed: 0 }]);
  });

  test('keeps samples with one input apart, in the order in which they started', async () => {
    const samples = [2, 1].map((id) =>
      sample(1, `Answer ${id}`, { id, started_at: `2026-03-01T10:00:0${id}Z` }),
    );
    const { warned, rows } = await readLog(logOf(samples));
    expect(rows.map(({ time }) => new Date(time).getUTCSeconds())).toEqual([1, 2]);
    expect(warned).not.toContain('order');
  });

  test("ignores the ids of an input's messages", async () => {
    const samples = [1, 2].map((epoch) =>
      sample(epoch, 'Lima', { input: [{ id: `m${epoch}`, role: 'user', content: 'Peru?' }] }),
    );
    expect((await readLog(logOf(samples))).episodes).toMatchObject([
      { prompt: 'Peru?', ci_out: 0 },
    ]);
  });

  test.each([
    ['match', ['Lima', 'Cusco'], ['Lima', 'Cusco']],
    ['model_graded_qa', 'Names a city', undefined],
    ['match', '', undefined],
  ])('with the scorer %s, the target %j is expected as %j', async (scorer, target, expected) => {
    const { episodes } = await readLog(
      logOf([sample(1, 'Lima', { target, scores: { [scorer]: {} } })]),
    );
    expect(episodes.map((each) => each.expected)).toEqual([expected]);
  });

  test('refuses a log without samples', async () => {
    expect(await refusalOf(logOf([]))).toMatch(/holds no samples/);
  });
});

describe('an archive', () => {
  const samples = [sample(1, 'Lima'), sample(2, 'Cusco')];
  const files = filesOf(samples);
  const stored = Buffer.from(zip(files, 0));
  const zstandard = readFileSync('test/fixtures/vectors/other-tools/inspect-archive.eval');
  const replaced = (from, to) =>
    Buffer.from(stored.toString('latin1').replaceAll(from, to), 'latin1');

  test.each([
    ['stored', stored],
    ['deflated', archive(samples)],
    ['packed by Zstandard', zstandard],
  ])('that is %s reads alike in slices of any size', async (_, bytes) => {
    const whole = await outcomeOf(bytes);
    expect(whole.ok).toBe(true);
    for (const size of [7, 1000]) expect(await outcomeOf(bytes, {}, size)).toEqual(whole);
  });

  test('of a run that is under way has no header yet', async () => {
    const started = Object.entries(files).filter(([name]) => name !== 'header.json');
    const { warned, episodes } = await readLog(zip(Object.fromEntries(started)));
    expect(warned).toContain('status is "started"');
    expect(episodes).toMatchObject([{ model: 'mock/alpha', ci_out: 65535 }]);
  });

  test('that holds a sample twice counts the later one', async () => {
    const { episodes } = await readLog(replaced('1_epoch_2', '1_epoch_1'));
    expect(episodes).toMatchObject([{ responses: ['Cusco'] }]);
  });

  test.each([
    ['cut short', stored.subarray(0, -30), /damaged: it ends before it is complete/],
    ['altered', replaced('Cusco', 'Cuzco'), /"samples\/1_epoch_2.json" fails its checksum/],
    ['altered in Zstandard', Buffer.from(zstandard).fill(7, 1500, 1504), /archive is damaged/],
    ['a workbook', zip({ '[Content_Types].xml': '<Types/>' }), /workbook or an archive/],
    ['other samples', zip({ 'samples/a.json': {}, 'header.json': {} }), /workbook or an archive/],
    ['a zipped log', zip({ 'logs/a.eval': 'PK' }), /unpack an archive first/],
    ['chunked', zip({ ...files, 'samples/2_epoch_1/sample.json': {} }), /chunked samples/],
    [
      'broken in one sample',
      zip({ ...files, 'samples/2_epoch_1.json': '{"id":' }),
      /^At samples\/2_epoch_1.json, the sample is not valid JSON/,
    ],
  ])('that is %s is refused', async (_, bytes, message) => {
    expect(await refusalOf(bytes)).toMatch(message);
  });

  test.each([10, 50_000])(
    'with %i words in a sample is held to its claimed size',
    async (words) => {
      const notes = Array.from({ length: words }, (_, index) => index * index).join(' ');
      const bytes = Buffer.from(archive([sample(1, 'Lima', { notes })]));
      expect((await readLog(bytes)).episodes).toMatchObject([{ responses: ['Lima'] }]);
      bytes.writeUInt32LE(20, bytes.lastIndexOf('samples/1_epoch_1.json') - 46 + 24);
      expect(await refusalOf(bytes)).toContain('does not unpack to the size that it claims');
    },
  );

  test('that claims a huge sample is refused before it is unpacked', async () => {
    const bytes = Buffer.from(stored);
    const entry = bytes.lastIndexOf('samples/1_epoch_2.json') - 46;
    bytes.writeUInt32LE(2 ** 30, entry + 24);
    expect(await refusalOf(bytes)).toContain('256 MB for one file in an archive');
  });
});
