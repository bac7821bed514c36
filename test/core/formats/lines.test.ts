import { expect, test } from 'vitest';
import { linesAround } from '../../../src/core/formats/text/lines-around';
import { unwatchedTask } from '../../../src/core/task';
import { sourceOfBytes } from '../../support/source';
import { outcomeOf } from './reading';

const around = (input, line) =>
  linesAround(sourceOfBytes(Buffer.from(input)), line, unwatchedTask());

test.each([
  ['a bad value', 'ci_out\n900\noops\n800', {}],
  ['a skipped row', 'ci_out\n900\noops\n800', { skipBadRows: true }],
  ['nothing but bad rows', 'ci_out\n\noops', { skipBadRows: true }],
  ['text in a metric', 'ms\n1\nslow\n2', {}],
  ['a stray quote', 'ci_out,note\n1000,ok\n2000,"slow\n60000,ok\n3000,"retried"', {}],
  ['a short row', 'ci_out,ms\n1,2\n3', {}],
  ['a title', 'My log\n\nci_out,ms\n1,2', {}],
  ['a decimal above 1', 'ci\n0.5\n45.2', {}],
  ['45 among fractions', 'ci\n0.5\n45\n0.25', {}],
  ['a doubtful date', 'time,ci_out\n\n03/04/2026,1', {}],
  ['a bare number out of range', '0.1\n0.2\n-7', {}],
  ['a line of JSON Lines', '{"ci_out":1}\n{"ci_out":2}\n{"ci_out":', {}],
  ['a bad item of JSON', '[\n{"ci_out":1},\n{"ci_out":"oops"}\n]', {}],
  ['broken JSON', '{\n"episodes":[{"ci_out":1},\n{"ci_out" 2}]}', {}],
  ['an answer without a day', 'prompt,answer,time\n\nx,y,\nx,y,2026-03-01', { split: 'day' }],
])('the remark on %s has the line that it names', async (_, text, choices) => {
  const { refusal, reading } = await outcomeOf(text, choices);
  expect(refusal ? [refusal] : reading.warnings).toContainEqual(
    expect.objectContaining({ line: 3, message: expect.stringMatching(/line 3\b/i) }),
  );
});

test.each(['\n', '\r\n', '\r'])('lines that end in %j are found far into a file', async (end) => {
  const text = Array.from({ length: 40_000 }, (_, index) => `row ${index + 1}${end}`).join('');
  const rows = (...numbers) => numbers.map((number) => ({ number, text: `row ${number}` }));
  expect(await around(text, 1)).toEqual(rows(1, 2, 3, 4));
  expect(await around(text, 39_999)).toEqual(rows(39_996, 39_997, 39_998, 39_999, 40_000));
});

test.each([
  ['UTF-16', Buffer.from('\uFEFFa\ncafé', 'utf16le'), 'café'],
  ['Windows-1252', Buffer.from('a\ncafé', 'latin1'), 'café'],
  [
    'UTF-8 with a stray byte',
    Buffer.concat([Buffer.from('Zürich\nx'), Buffer.from([0xff])]),
    'x\uFFFD',
  ],
  ['a very long line', `a\n${'x'.repeat(200_000)}`, `${'x'.repeat(2000)}…`],
])('a line is shown from %s', async (_, input, text) => {
  expect((await around(input, 2))[1]).toEqual({ number: 2, text });
});
