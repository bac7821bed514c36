import { describe, expect, test } from 'vitest';
import { checkExpression } from '../../../../src/core/rules/language/checking/check';
import { parse } from '../../../../src/core/rules/language/parsing/parse';
import { spellSpan } from '../../../../src/core/rules/language/typed-span';
import { readRulesFile } from '../../../../src/core/rules/read-rules-file';
import { writeRulesFile } from '../../../../src/core/rules/rules-file';

/** Applies the first offered fix. */
function fixed(text: string): string | undefined {
  const parsed = parse(text);
  const fix = parsed.ok ? undefined : parsed.problem.fixes[0];
  return fix && text.slice(0, fix.from) + fix.insert + text.slice(fix.to);
}

describe('a span in words', () => {
  test.each([
    [3, '3|3 episodes|3 Runs|3eps|3 times|3 runs in a row|3 consecutive runs|for 3 episodes'],
    [1000, '1,000 episodes|1 000'],
    ['10m', '10m|10 min|10 mins|10 MINUTES|10M|10 min.| 10  minute |last 10 min'],
    ['60m', '60m|60 minutes'],
    ['90s', '90 sec|90 Seconds|1m30s'],
    ['90m', '1h 30m|1H30M|1 hour and 30 minutes|1 hr, 30 min'],
    ['1.5h', '1.5 hours|1,5 hrs'],
    ['1d', '1 day|a day|1D'],
    ['14d', '2 weeks|2w|2 wks|1 week 7 days'],
    ['500ms', '500 ms|500 milliseconds'],
    [undefined, '|min|-3|2.5 runs|1 month|1h 30|30m 1h|1h 1h|3 runs 10m|1:30|10 mx|1e99d|29,0'],
  ])('is saved as %j', (span, texts) => {
    for (const text of texts.split('|')) expect(spellSpan(text), text).toBe(span);
  });

  test('is respelt when a rules file is read, and a released spelling is left alone', () => {
    const rules = [
      { name: 'A', when: 'fault', for: '3 episodes', keepFiringFor: '1h 30m', cooldown: '1w' },
      { name: 'B', when: 'fault', for: '3', keepFiringFor: '10 m', cooldown: '60m' },
    ];
    expect(readRulesFile(writeRulesFile(rules))).toMatchObject({
      rules: [{ for: 3, keepFiringFor: '90m', cooldown: '7d' }, rules[1]],
    });
    expect(
      readRulesFile(writeRulesFile([{ name: 'A', when: 'avg(ci, 10 min) > 1%' }])),
    ).toMatchObject({ message: expect.stringContaining('Write 10m.') });
  });

  test('moves from the end of a condition to For', () => {
    expect(parse('fault for 1 hour 30 mins')).toMatchObject({
      problem: { fixes: [{ wait: '90m' }] },
    });
    expect(parse('fault FOR 3 runs')).toMatchObject({ problem: { fixes: [{ wait: 3 }] } });
  });
});

describe('one click mends', () => {
  test.each([
    ['>', 'above|is above|ABOVE|over|exceeds|greater than|is more than|rises above|gt|is >'],
    ['<', 'below|under|is less than|lower than|drops below'],
    ['>=', 'at least|is at or above|greater than or equal to|no less than|not below|=>|≥|> ='],
    ['<=', "at most|is not above|does not exceed|isn't over|no more than|=<|≤"],
    ['=', 'is|equals|is equal to|==='],
    ['!=', 'is not|does not equal|not equal to|!==|≠'],
  ])('a comparison to %s', (sign, phrases) => {
    for (const words of phrases.split('|')) {
      expect(fixed(`ema ${words} 40%`), words).toBe(`ema ${sign} 40%`);
      expect(fixed(`ema ${words} 40 percent`), words).toBe(`ema ${sign} 40%`);
    }
  });

  test.each([
    ['ema > 40 per cent', 'ema > 40%'],
    ['ema≥40%', 'ema >= 40%'],
    ['ema is 40% or more', 'ema >= 40%'],
    ['fault is false', 'fault = 0'],
    ['count(ci above 45%, 5) >= 3', 'count(ci > 45%, 5) >= 3'],
    ['ci above ema', 'ci > ema'],
    ['over over under', 'over > under'],
    ['ci between 20% and 50%', 'ci >= 20% AND ci <= 50%'],
    ['ci is between 20 and 50 percent', 'ci >= 20% AND ci <= 50%'],
    ['ci not between 0.2 and 50%', 'ci < 0.2 OR ci > 50%'],
    ['fault OR avg(x, 5) between 1 and 2', 'fault OR (avg(x, 5) >= 1 AND avg(x, 5) <= 2)'],
    ['x > 29 000', 'x > 29000'],
    ['x > 0,5', 'x > 0.5'],
    ['x > 1,5k', 'x > 1500'],
    ['avg(ci, 10 min) > 1%', 'avg(ci, 10m) > 1%'],
    ['avg(ci*2,10 MIN) > 1%', 'avg(ci*2,10m) > 1%'],
    ['avg(ci, 3 episodes) > 1%', 'avg(ci, 3) > 1%'],
    ['avg(ci, 1h 30m) > 1%', 'avg(ci, 90m) > 1%'],
    ['avg(ci, "2 weeks") > 1%', 'avg(ci, 14d) > 1%'],
  ])('%s', (text, meant) => {
    expect(fixed(text)).toBe(meant);
    expect(parse(meant).ok).toBe(true);
  });

  test('each end of a range before the range', () => {
    expect(fixed(fixed(fixed('x between 29,000 and 30k')))).toBe('x >= 29000 AND x <= 30000');
  });
});

test.each(['above', 'over', 'is', 'between', 'percent', 'at', 'equals', 'no', 'le', 'runs'])(
  'a metric may be called %s',
  (name) => {
    const text = `${name} > 1 AND NOT 2 < ${name} AND avg(${name}, 5) = ${name} * 2`;
    expect(checkExpression(text, { metrics: [name] }).problems).toEqual([]);
  },
);
