import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { compileRule } from '../../../src/core/rules/rule';
import { readRulesFile, writeRulesFile } from '../../../src/core/rules/rules-file';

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
  ['{"a": "b\n"}', 'no closing quote'],
  ['['.repeat(50), 'nested too deeply'],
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
])('refuses %j', (text, words) => {
  expect(readRulesFile(text)).toEqual({ ok: false, message: expect.stringContaining(words) });
});
