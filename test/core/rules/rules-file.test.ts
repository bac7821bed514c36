import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compileRule } from '../../../src/core/rules/rule';
import { readRulesFile } from '../../../src/core/rules/read-rules-file';
import { writeRulesFile } from '../../../src/core/rules/rules-file';

const fixture = readFileSync('test/fixtures/formats/rules-v1.json', 'utf8');
const fileOf = (...rules: unknown[]) =>
  JSON.stringify({ format: 'waver-rules', version: 1, rules });
const rule = { name: 'A', when: 'fault' };

it('reads version 1, with a byte-order mark too, and writes it back', () => {
  const { rules } = JSON.parse(fixture);
  expect(readRulesFile(`\uFEFF${fixture}`)).toEqual({ ok: true, rules, warnings: [] });
  expect(JSON.parse(writeRulesFile(rules))).toEqual(JSON.parse(fixture));
  expect(compileRule(rules[1])).toMatchObject({
    for: { episodes: 3 },
    cooldown: { ms: 5_400_000 },
    snoozedUntil: Date.UTC(2030, 0, 1, 8),
    validUntil: Date.UTC(2031, 0, 1),
  });
});

it('never throws, however the file is damaged', () => {
  const junk = fc.string({
    unit: fc.constantFrom(...'"\\/,:{}[]0-.eu \t\v\n\xa0\u2028'),
    maxLength: 3,
  });
  const property = fc.property(fc.nat(fixture.length), fc.nat(3), junk, (at, cut, added) => {
    readRulesFile(fixture.slice(0, at) + added + fixture.slice(at + cut));
  });
  fc.assert(property, { numRuns: 500, seed: 1 });
});

it('passes warnings on', () => {
  expect(readRulesFile(fileOf({ name: 'A', when: 'ci > 45' }))).toMatchObject({
    ok: true,
    warnings: [expect.stringContaining('45%?')],
  });
});

it.each([
  ['', 'Line 1, column 1'],
  ['{\n  "a": 1\n  "b": 2}', 'Line 3, column 3: Expected a comma'],
  ['{"a": [1,]}', 'column 9: Remove this last comma'],
  ['{"a": 1, "a": 2}', '"a" is given twice'],
  ['{"a": "b\n"}', 'A quote is missing'],
  ['['.repeat(100_000), 'nested too deeply'],
  ['{"a": 1} // note', 'column 10: Expected JSON, which has no comments'],
  ["{'a': 1}", 'JSON uses double quotes'],
  ['{"a":\xa01}', 'a special kind of space'],
  ['{"a": 1,\r\n}', 'Line 1, column 8: Remove this last comma'],
  ['{"format": "waver-rules", "rules": []}', 'The rules file needs "version": 1.'],
  ['{"format": "waver-rules", "version": 1}', 'The rules file needs a list called "rules".'],
  [fileOf({ name: 'A', wen: 'fault' }), 'has an unknown field, "wen". Did you mean "when"?'],
  [fileOf({ ...rule, series: ['a', 1] }), '"series": Expected a list of names'],
  [
    fileOf({ ...rule, for: null }),
    '"for": Expected a number of episodes or a time such as "5m", but found null.',
  ],
  [fileOf(rule).replace('"when"', '"__proto__": 1, "when"'), 'unknown field, "__proto__"'],
  ['[]', 'not a rules file'],
  ['{"format": "waver-rules", "version": 2, "new": 1}', 'newer Waver'],
  ['{"format": "waver-rules", "version": 1, "rule": []}', 'Did you mean "rules"?'],
  [fileOf(rule, null), 'Rule 2 must be an object'],
  [fileOf({ name: 'A' }), 'Rule 1 ("A") needs "when"'],
  [fileOf({ ...rule, clear_when: 'warn' }), '"clear_when". Did you mean "clearWhen"?'],
  [fileOf({ ...rule, clearWhen: 'ci > > 1' }), 'Rule 1 ("A"), "clearWhen", character 6'],
  [fileOf({ ...rule, severity: 'high' }), '"warn" or "critical"'],
  [fileOf({ ...rule, for: -1 }), '"for": Give a whole number'],
  [fileOf({ ...rule, validUntil: '2030-02-30' }), '"validUntil": Give a date'],
  [fileOf({ ...rule, triggerLimit: 0 }), '"triggerLimit"'],
  [fileOf(rule, rule), 'Rule 2 ("A") has the same name as rule 1'],
])('refuses case %#', (text, words) => {
  expect(readRulesFile(text)).toEqual({ ok: false, message: expect.stringContaining(words) });
});
