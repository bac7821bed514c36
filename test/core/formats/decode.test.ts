import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BLOCK_SIZE } from '../../../src/core/formats/text/blocks';
import { readText } from '../../../src/core/formats/text/decode';
import { outcomeOf, read } from './reading';

const textOf = (...parts: (string | Uint8Array)[]) => readText(new Blob(parts));

const WINDOWS_1252 = new TextDecoder('windows-1252').decode(
  Uint8Array.from({ length: 256 }, (_, byte) => byte),
  { stream: true },
);
const western = (text: string) => Uint8Array.from([...text], (each) => WINDOWS_1252.indexOf(each));
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

const WORDS = [
  ...['Zürich', 'café', 'São Paulo', 'Ålesund', 'modèle', 'niño', 'Œuvre', 'Þór', 'à', 'è', 'é'],
  ...['5 €', '“quoted”', 'it’s', '20 °C', 'µs', '–', '½'],
];

describe.each<[string, (text: string) => string | Uint8Array]>([
  ['UTF-8', (text) => text],
  ['UTF-8 with a mark', (text) => `\uFEFF${text}`],
  ['UTF-8 with two marks', (text) => `\uFEFF\uFEFF${text}`],
  ['UTF-16LE', utf16],
  ['UTF-16BE', (text) => utf16(text).swap16()],
  ['UTF-16LE with a mark', (text) => utf16(`\uFEFF${text}`)],
  ['UTF-16BE with a mark', (text) => utf16(`\uFEFF${text}`).swap16()],
  ['Windows-1252', western],
  ['Windows-1252 behind a UTF-8 mark', (text) => western(`ï»¿${text}`)],
])('%s', (_, encode) => {
  test('reads a lone accented word, also at the very end', async () => {
    for (const text of WORDS.flatMap((word) => [
      `series,ci\n${word},900\n`,
      `ci,series\n9,${word}`,
    ]))
      expect(await textOf(encode(text))).toBe(text);
  });

  test('reads any table of accented words', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 4 }),
        fc.integer({ min: 1, max: 40 }),
        async (words, rounds) => {
          const text = `series,ci\n${`${words.join(',900\n')},1\n`.repeat(rounds)}`;
          expect(await textOf(encode(text))).toBe(text);
        },
      ),
      { numRuns: 40, seed: 1 },
    ));

  test.each([-2, -1, 0])('reads a first accent at %i from the end of a block', async (shift) => {
    const text = `${'a'.repeat(BLOCK_SIZE + shift)}€ü`;
    expect(await textOf(encode(text))).toBe(text);
  });
});

test('reads Windows-1252 whose first accent comes megabytes late', async () => {
  const rows = `${'a'.repeat(95)},900\n`.repeat(30_000);
  const { format, series } = await read(
    Buffer.concat([Buffer.from(`series,ci\n${rows}`), western('Zürich €,900')]),
  );
  expect([format, series[1].name]).toEqual(['CSV (Windows-1252)', 'Zürich €']);
});

const tableOf = (names: string[], gap: number) =>
  `series,ci\n${names.map((name) => `${name},900\n`).join('a,900\n'.repeat(gap))}`;

describe.each([0, 4000, 30_000])('with %i rows between the names', (gap) => {
  test.each<[names: string[], warns: boolean]>([
    [['UMEÅ–LULEÅ'], true],
    [['Zürich', 'MALMÖ–LUND'], true],
    [['Zürich', '2×½'], true],
    [['Zürich', 'Ø½'], true],
    [['NESTLÉ’S', 'Zürich'], true],
    [['„Gruß“', '«\xa0café\xa0»', '“CAFÉ”'], true],
    [['MAÇÃ…', 'IRMÃ\xa0e', 'IRMÃ»e', 'Ø½×¼', 'é'], true],
    [['Café', 'ÄÖÜäöü'], false],
    [['––––––– é'], false],
  ])('reads episodes of %j in Windows-1252', async (names, warns) => {
    const { format, series, warnings } = await read(western(tableOf(names, gap)));
    expect(format).toBe('CSV (Windows-1252)');
    expect(series.map(({ name }) => name).filter((name) => name !== 'a')).toEqual(names);
    expect(warnings.some(({ message }) => message.includes('not UTF-8'))).toBe(warns);
  });

  test.each([
    ['Zürich', 'refusal'],
    ['café', 'refusal'],
    ['it’s', 'refusal'],
    ['Москва', 'refusal'],
    ['Hawaiʻi', 'warning'],
    ['東京', 'warning'],
    ['\uFFFD', 'warning'],
  ])('answers %s in UTF-8 and a stray byte with a %s', async (name, answer) => {
    const input = Buffer.concat([Buffer.from(tableOf([name, 'b'], gap)), western('é,900')]);
    const cause = `Line ${gap + 4} holds a byte that is not UTF-8`;
    const remark = { message: expect.stringContaining(cause), line: gap + 4 };
    expect(await outcomeOf(input)).toMatchObject(
      answer === 'refusal'
        ? { refusal: remark }
        : { reading: { warnings: expect.arrayContaining([remark]) } },
    );
    await expect(textOf(input)).rejects.toThrow(cause);
  });
});

test('counts a CRLF that the end of a block cuts as one line end', async () => {
  const text = `${'a'.repeat(BLOCK_SIZE - 1)}\r\nZürich\r\n`;
  await expect(textOf(text, Uint8Array.of(0xe9))).rejects.toThrow('Line 3 ');
});

test('keeps a replacement character that the file really holds', async () => {
  expect(await textOf('What is \uFFFD?')).toBe('What is \uFFFD?');
});

test('refuses UTF-8 with a stray byte, and names its line wherever it lies', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom('Zürich', 'Łódź', 'Δ', 'Iași', '東京', 'Москва', '😀', 'it’s', '\uFFFD'),
      fc.integer({ min: 0x80, max: 0xff }),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.constantFrom(0, 1, 5000, 40_000),
      fc.constantFrom(0, 30_000),
      fc.boolean(),
      async (word, byte, end, gap, lead, strayFirst) => {
        const rows = (count: number) => `a,900${end}`.repeat(count);
        const [sound, stray] = [
          [word, `,1${end}`],
          ['x', Uint8Array.of(byte)],
        ];
        const parts = strayFirst
          ? [...stray, end, rows(gap), ...sound]
          : [...sound, rows(gap), ...stray];
        const line = lead + (strayFirst ? 1 : gap + 2);
        await expect(textOf(rows(lead), ...parts)).rejects.toThrow(
          `Line ${line} holds a byte that is not UTF-8`,
        );
      },
    ),
    { numRuns: 120, seed: 1 },
  ));

test.each(['東京都です', 'Да и нет', '北京的人', 'สวัสดี', 'שלום', '서울은'])(
  'never takes %s with a stray byte for an older encoding of its script',
  async (words) => {
    for (let byte = 0x80; byte <= 0xff; byte++)
      await expect(textOf(`${words},1\n`, Uint8Array.of(byte), 'a')).rejects.toThrow('Line 2');
  },
);

test('a stray byte is not a bad row that can be skipped', async () => {
  const input = Buffer.concat([Buffer.from('series,ci\nZürich,900\nBern'), western('\xa0,900')]);
  expect(await outcomeOf(input, { skipBadRows: true })).toMatchObject({
    refusal: { message: expect.stringMatching(/^Line 3 .* not UTF-8/) },
  });
});

test.each([
  ['PK\x03\x04', /workbook/],
  ['\xd0\xcf\x11\xe0', /workbook/],
  ['\x1f\x8b\x08', /compressed/],
  ['\x89PNG\r\n\x1a\n\0\0', /not text/],
  ['\xff\xfe\0\0a\0\0\0', /not text/],
  ['\xff\xfea\0b', /damaged/],
])('refuses the bytes %j', async (bytes, message) => {
  await expect(textOf(Buffer.from(bytes, 'latin1'))).rejects.toThrow(message);
});
