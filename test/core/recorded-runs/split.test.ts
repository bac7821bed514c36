import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { alignRuns, MOST_POOLED, runsOf, splitIntoRuns } from '../../../src/core/recorded-runs';

const HOUR = 3_600_000;

/** A letter is a row that asks that prompt. With `timed`, a space is a pause of a day. */
function split(log: string, answers: number, timed = false): string {
  let time = 0;
  const askings = [...log].flatMap((key) => {
    time += key === ' ' ? 24 * HOUR : 1000;
    return key === ' ' ? [] : [{ key, answers, time: timed ? time : undefined }];
  });
  return splitIntoRuns(askings)
    .map(({ rows }) => rows.map((row) => askings[row]!.key).join(''))
    .join(' ');
}

describe('splitting rows into runs', () => {
  test.each([
    ['no rows', '', ''],
    ['prompts that never recur', 'abcd', 'abcd'],
    ['prompts that recur', 'abcabcabc', 'abc abc abc'],
    ['another order each time', 'abccbabca', 'abc cba bca'],
    ['a last run that was cut short', 'abcdab', 'abcd ab'],
    ['a prompt that was added', 'ababcabc', 'ab abc abc'],
    ['a prompt that was dropped', 'abcbcbc', 'abc bc bc'],
    ['a prompt that is listed twice', 'abcdbefgh', 'abcdbefgh'],
    ['a long list that ends in a repeat', 'abcdefghijklmnopqrstub', 'abcdefghijklmnopqrstub'],
    ['a prompt that is listed twice in each run', 'abcdbefghabcdbefgh', 'abcdbefgh abcdbefgh'],
  ])('%s', (_, log, runs) => {
    expect(split(log, 5)).toBe(runs);
    expect(split(log, 1)).toBe(runs);
  });

  test.each([
    ['aaa', 'a a a'],
    ['aabbcc', 'abc abc'],
    ['aabbaabb', 'ab ab ab ab'],
  ])('rows of several answers are a turn each: %s', (log, runs) => {
    expect(split(log, 5)).toBe(runs);
  });

  test.each([
    ['aaa', 'aaa'],
    ['aaabbbccc', 'aaabbbccc'],
    ['aaabbbaaabbb', 'aaabbb aaabbb'],
    ['aabcde', 'aabcde'],
    ['abcdd', 'abcdd'],
    ['abcddabcdd', 'abcdd abcdd'],
  ])('neighbouring rows of one answer are samples: %s', (log, runs) => {
    expect(split(log, 1)).toBe(runs);
  });

  test.each(['a a a', 'aaa aaa', 'aabb bbaa', 'abc xyabc', 'abc axyz'])(
    'a pause shows where a run began: %s',
    (log) => expect(split(log, 1, true)).toBe(log),
  );

  test('a pause alone begins no run', () => {
    expect(split('abc def', 1, true)).toBe('abcdef');
  });

  test('rows that name their run are taken at their word', () => {
    const rows = [
      { prompt: 'a' },
      { prompt: 'a', origin: { runId: 'monday' } },
      { prompt: 'b', origin: { runId: 'tuesday' } },
      { prompt: 'c', origin: { runId: 'monday' } },
    ].map((row) => ({ ...row, responses: ['yes'] }));
    expect(runsOf(rows, (position) => position * 10)).toEqual([
      { rows: [0], time: 0 },
      { rows: [1, 3], name: 'monday', time: 10 },
      { rows: [2], name: 'tuesday', time: 20 },
    ]);
  });

  test('conversations that only end alike are different prompts', () => {
    const rows = ['Cancel it', 'Refund it'].map((content) => ({
      prompt: 'Yes',
      messages: [content, 'Yes'].map((text) => ({ role: 'user', content: text })),
      responses: ['Done', 'Done'],
    }));
    expect(runsOf(rows)).toHaveLength(1);
  });

  test('every row is in one run, and no prompt gathers too many answers', () => {
    const asking = fc.record({ key: fc.nat(5), answers: fc.constantFrom(1, 1, 90) });
    fc.assert(
      fc.property(fc.array(asking, { maxLength: 80, size: 'max' }), (askings) => {
        const runs = splitIntoRuns(askings);
        expect(runs.flatMap(({ rows }) => rows).sort((a, b) => a - b)).toEqual([...askings.keys()]);
        for (const { rows } of runs) {
          const counts = [0, 0, 0, 0, 0, 0];
          for (const row of rows) counts[askings[row]!.key]! += askings[row]!.answers;
          expect(Math.max(...counts)).toBeLessThanOrEqual(MOST_POOLED);
        }
      }),
    );
    expect(split('a'.repeat(450), 1).split(' ')).toHaveLength(3);
  });
});

describe('setting the runs of models side by side', () => {
  const at = (...times: number[]) => times.map((time) => ({ time }));
  const times = (models: { name?: string; time?: number }[][]) =>
    alignRuns(models).map((row) => row.map((run) => run?.time ?? '-').join(' '));

  test('a model that joined late or missed a night meets the runs of its time', () => {
    expect(times([at(21, 31), at(0, 10, 20, 30), at(1, 29)])).toEqual([
      '- 0 1',
      '- 10 -',
      '21 20 -',
      '31 30 29',
    ]);
  });

  test('models with one run each stand together, however far apart they were asked', () => {
    expect(times([at(3), at(600)])).toEqual(['3 600']);
    expect(times([[{ name: 'x', time: 3 }], [{ name: 'y', time: 9 }]])).toEqual(['3 9']);
  });

  test('without times the first runs stand together', () => {
    const [a1, a2, b1] = [1, 2, 3].map((id) => ({ id, name: undefined }));
    expect(alignRuns([[b1!], [a1!, a2!]])).toEqual([
      [b1, a1],
      [undefined, a2],
    ]);
  });

  test('named runs stand together by name only', () => {
    const run = (name: string, time: number) => ({ name, time });
    expect(times([[run('x', 5), run('y', 9)], [run('w', 1), run('y', 8)], at(7)])).toEqual([
      '- 1 -',
      '5 - -',
      '- - 7',
      '9 8 -',
    ]);
  });
});
