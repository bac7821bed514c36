import fc from 'fast-check';
import { JSDOM } from 'jsdom';
import { describe, expect, test } from 'vitest';
import {
  editsOf,
  figureInWords,
  figureRows,
  outcomeOf,
  passes,
  reportAsHtml,
  reportAsJunit,
  reportAsMarkdown,
} from '../../../src/core/report';
import { capitals, compared, reportOf } from '../../support/reports';

const STEADY = Array(12).fill(5);
const SYSTEM =
  'You answer questions about capitals for a travel agency. Reply with the city alone.';
const broke = await compared(capitals(STEADY), capitals(STEADY.with(3, 0)), [
  { 'System prompt': SYSTEM, Temperature: '0.7' },
  { 'System prompt': SYSTEM.replace('city', 'town'), Temperature: '1' },
]);
const sagged = await compared(capitals(STEADY), capitals(Array(12).fill(3)));
const same = await compared(capitals(STEADY), capitals(STEADY));
const mended = await compared(capitals(STEADY.with(3, 0)), capitals(STEADY));
const apart = await compared(capitals([5, 5]), [{ prompt: 'Peru?', responses: ['Lima'] }]);
const run = { ...same, notes: ['2 answers were cut off.'] };
const MIXED = reportOf(
  { steady: same, cheap: broke },
  {
    runs: [{ name: 'fresh', run }],
    failures: [{ name: 'locked', error: 'The key was rejected. Set MY_KEY.' }],
    unpaired: [{ name: 'retired', reason: 'Only the baseline has it.' }],
  },
);

const { DOMParser } = new JSDOM().window;
const parse = (text, type) => new DOMParser().parseFromString(text, type);
const pageOf = (report) => parse(reportAsHtml(report), 'text/html');
const texts = (root, selector) =>
  [...root.querySelectorAll(selector)].map((one) => one.textContent.replace(/\s+/g, ' ').trim());

function xmlOf(report) {
  const xml = parse(reportAsJunit(report), 'application/xml');
  expect(texts(xml, 'parsererror')).toEqual([]);
  return xml;
}

/** A report in which every text that a user or a model can write is `text`. */
function saying(text) {
  const side = { answers: [{ label: text, count: 5, right: false }], samples: 5 };
  const prompt = { prompt: text, expected: text, movement: text, before: side, after: side };
  const comparison = {
    ...broke,
    finding: text,
    notes: [text],
    before: { ...broke.before, name: text },
    after: { ...broke.after, name: text },
    settings: [
      { name: text, before: text, after: text },
      { name: text, before: `${SYSTEM} ${text}`, after: `${text} ${SYSTEM}` },
    ],
    prompts: ['worse', 'worse', 'not assessed', 'same'].map((decision) => ({
      ...prompt,
      decision,
    })),
  };
  return reportOf(
    { [text]: comparison },
    {
      title: text,
      runs: [{ name: text, run: comparison }],
      failures: [{ name: text, error: text }],
    },
  );
}

const PIECES = [
  ...[
    '<img src=x>',
    '</td></details>',
    '<!--',
    ']]>',
    '&amp;',
    '"',
    '|',
    '\\',
    '`',
    '\n\n# ',
    '\r',
  ],
  ...['@octocat', '#12', 'GH-7', ':tada:', '![a](b)', 'https://a.test', 'www.a.test', '$x$', '~~'],
  ...['\0', '\x1b[2J', '\ud800', '\uffff', '\u202e', '😀', ' ', 'a'],
];
const awkward = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1 });

describe('the page', () => {
  test('gives the verdict, the settings and then the prompt that broke', () => {
    const page = pageOf(reportOf({ cheap: broke }));
    expect(page.title).toBe('Worse: Capitals');
    expect(texts(page, 'h2, h3, summary')).toEqual([
      'Worse',
      'Settings that differ',
      'Changed beyond noise (1)',
      'No difference found (11)',
    ]);
    expect(texts(page, 'del, ins')).toEqual(['city', 'town']);
    expect(page.querySelectorAll('dd')[1].textContent).toBe('0.7 → 1');
    expect(texts(page, '.prompt')[0]).toMatch(/\(4\).*Worse.*5×Paris right.*5×Lyon wrong/);
  });

  test('unfolds the prompts that lean where only the total is worse', () => {
    const page = pageOf(reportOf({ cheap: sagged }));
    expect(texts(page, 'h2, details[open] summary')).toEqual([
      'Worse',
      'Leaning, within noise (12)',
    ]);
  });

  test('shows "Same" in green only where little could hide', async () => {
    const thin = await compared(capitals([4]), capitals([4]));
    const page = pageOf(reportOf({ same, thin }));
    expect(texts(page, '.verdict.ok h2')).toEqual(['same: Same']);
    expect(texts(page, '.verdict.neutral h2')).toEqual(['thin: Same']);
  });

  test('lists every kind of model, worst first', () => {
    const page = pageOf(MIXED);
    expect(texts(page, 'h2')).toEqual([
      'locked: Could not be asked',
      'cheap: Worse',
      'retired: Not assessed',
      'steady: Same',
      'fresh: No baseline',
    ]);
    expect(page.body.textContent).toMatch(/Set MY_KEY.*could still hide.*2 answers were cut off/s);
  });

  test('has the same elements whatever the text, and none that loads or runs anything', () => {
    const tags = (text) =>
      [...pageOf(saying(text)).querySelectorAll(':not(dd *)')].map(({ localName }) => localName);
    const plain = tags('a');
    fc.assert(
      fc.property(awkward, (text) => void expect(tags(text)).toEqual(plain)),
      { numRuns: 25 },
    );
    const page = pageOf(saying(PIECES.join('')));
    expect(texts(page, 'script, link, [src], a:not([href^="#"]), dd :not(ins, del)')).toEqual([]);
    expect(texts(page, 'style').join()).not.toMatch(/url\(|@import/);
  });
});

describe('the Markdown', () => {
  test('gives the verdict, the figures and the prompt that broke', () => {
    const text = reportAsMarkdown(reportOf({ cheap: broke }));
    expect(text).toMatch(/^## Worse: Capitals\n/);
    expect(text).toMatch(/\| Accuracy \| 100% \(\d+% to 100%\) \| 92% \(.*\) \| −8 points \(/);
    expect(text).toContain('the ~~city~~ **town** alone.');
    expect(text).toMatch(/\*\*Worse\*\*.*\(4\).* \| 5× Paris \(right\) \| 5× Lyon \(wrong\) \|/);
    expect(text).not.toContain('Left out');
  });

  test('covers every kind of model', () => {
    const text = reportAsMarkdown(MIXED);
    expect(text.match(/^#+ .*/gm)).toHaveLength(6);
    expect(text).toMatch(/^## Could not be asked.*rejected.*2 answers were cut off/s);
  });

  test('lets no text mention, link, embed or break a table', () => {
    const shapeOf = (markdown) =>
      markdown
        .replace(/\\./g, '')
        .split('\n')
        .map((line) => line.replace(/[^|<>[\]`$&]/g, ''));
    const plain = shapeOf(reportAsMarkdown(saying('a')));
    fc.assert(
      fc.property(awkward, (text) => {
        const markdown = reportAsMarkdown(saying(text));
        expect(shapeOf(markdown)).toEqual(plain);
        expect(markdown).not.toMatch(/@\w|#\d|\bGH-\d|:tada:|[^\\]:\/\/|www\.|[^\P{Cc}\n]|\u202e/u);
      }),
    );
  });

  test('fits a comment by leaving out the least important prompts, and says so', () => {
    const many = (decision, count, leaning) =>
      Array.from({ length: count }, (_, index) => ({
        ...broke.prompts[0],
        ...{ decision, leaning, prompt: `${decision} ${index} ${'*'.repeat(300)}` },
      }));
    const prompts = [...many('worse', 40), ...many('same', 960, 'worse')];
    const text = reportAsMarkdown(reportOf({ a: { ...broke, prompts }, b: { ...broke, prompts } }));
    expect(text.length).toBeLessThanOrEqual(65_536);
    expect(text.match(/\*\*Worse\*\*/g)).toHaveLength(80);
    const shown = text.match(/\*\*Leans worse\*\*/g).length / 2;
    expect(text).toContain(`Left out to fit a comment: ${960 - shown} more prompts.`);
  });

  test('fits a comment however many models there are, keeping the worst', () => {
    const models = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`m${n}`, same]));
    const text = reportAsMarkdown(reportOf({ ...models, last: broke }));
    expect(text.length).toBeLessThanOrEqual(65_536);
    expect(text).toMatch(/1 worse, 500 same.*### last: worse.*Left out .*: \d+ more models/s);
  });
});

describe('the JUnit file', () => {
  const betterButChanged = { ...mended, prompts: [{ ...mended.prompts[0], decision: 'changed' }] };
  test.each([
    ['one prompt broke', reportOf({ broke }), 'worse', 2, 0],
    ['only the total is worse', reportOf({ sagged }), 'worse', 1, 0],
    ['nothing changed', reportOf({ same }), 'same', 0, 0],
    ['it got better', reportOf({ mended, betterButChanged }), 'better', 0, 0],
    ['nothing pairs', reportOf({ apart, same }), 'not assessed', 0, 1],
    ['there is no baseline', reportOf({}, { runs: MIXED.runs }), 'no baseline', 0, 0],
    ['a model was not asked', reportOf({ same }, { failures: MIXED.failures }), 'not asked', 0, 1],
    ['there is no model', reportOf({}), 'not assessed', 0, 1],
  ])('fails as the command does where %s', (_, report, outcome, failures, errors) => {
    const xml = xmlOf(report);
    expect(outcomeOf(report)).toBe(outcome);
    expect(passes(outcome)).toBe(failures + errors === 0);
    const counts = { failure: failures, error: errors };
    for (const [tag, count] of Object.entries(counts)) {
      expect(xml.querySelectorAll(tag)).toHaveLength(count);
      expect(xml.documentElement.getAttribute(`${tag}s`)).toBe(String(count));
    }
  });

  test('is valid and has unique names whatever the text', () => {
    fc.assert(
      fc.property(awkward, (text) => {
        const report = saying(text);
        expect(reportAsJunit(report).isWellFormed()).toBe(true);
        const cases = [...xmlOf(report).querySelectorAll('testcase')];
        expect(new Set(cases.map((one) => one.getAttribute('name'))).size).toBe(11);
      }),
    );
  });
});

test('a share that is nearly all or none is not rounded to it', () => {
  const after = { ...same.after, accuracy: { value: 0.998, low: 0.002, high: 1 } };
  expect(figureInWords(figureRows({ after })[0].sides[0])).toBe('99.8% (0.2% to 100%)');
});

test('a long setting is shown as its edits with the words around them', () => {
  const filler = 'Be brief and polite. '.repeat(200);
  const edits = editsOf({
    before: `${filler}Say yes. ${filler}`,
    after: `${filler}Say no. ${filler}`,
  });
  expect(edits.map(({ kind }) => kind)).toEqual(['kept', 'removed', 'added', 'kept']);
  expect(edits.map(({ text }) => text).join('')).toMatch(/^… .{40,90}yesno.{40,90} …$/);
  const rephrased = editsOf({ before: SYSTEM, after: SYSTEM.replace('a travel', 'one estate') });
  expect(rephrased.slice(1, 3).map(({ text }) => text)).toEqual(['a travel', 'one estate']);
  expect(editsOf({ before: 'None', after: SYSTEM }).at(-1)).toEqual({
    kind: 'added',
    text: SYSTEM,
  });
});
