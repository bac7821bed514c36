import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PATTERNS } from '../../../../src/core/rules/patterns';
import { exportToPrometheus } from '../../../../src/core/rules/prometheus/export';
import { PACKS } from '../../../../src/core/rules/starters';
import { sourceOf, valueRows } from './sources';

const PROMTOOL = process.env.PROMTOOL || 'promtool';
// A PROMTOOL that is set but does not run is a failure, never a skip.
const missing = !process.env.PROMTOOL && spawnSync(PROMTOOL, ['--version']).status !== 0;
const HOW_TO_RUN = 'promtool was not found. Put it on PATH, set PROMTOOL, or use .ci/run.';
if (missing) process.stderr.write(`Skipping the promtool test: ${HOW_TO_RUN}\n`);

/** What promtool objects to, if anything. */
function complaints({ rulesFile, testsFile }) {
  const cwd = mkdtempSync(join(tmpdir(), 'waver-promtool-'));
  try {
    return [
      ['check', rulesFile],
      ['test', testsFile],
    ]
      .filter(([, file]) => file)
      .map(([command, { name, text }]) => {
        writeFileSync(join(cwd, `${name}.yml`), text);
        const run = spawnSync(PROMTOOL, [command, 'rules', `${name}.yml`], {
          cwd,
          encoding: 'utf8',
        });
        return run.status === 0
          ? ''
          : `${run.error ?? ''}${run.stdout}${run.stderr}`.slice(0, 1500) + rulesFile.text;
      })
      .join('');
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

const fired = ({ exported }) => exported.filter(({ coverage }) => coverage.firings > 0);

/** Calm, with a storm that builds and fades every 50 episodes. */
const storms = (length, shift = 0) =>
  Array.from({ length }, (_, index) => {
    const level = Math.max(0.02 * (index % 3), 1 - Math.abs(((index + shift) % 50) - 35) / 12);
    return {
      ci_out: Math.round(level * 65535),
      ci_ema_out: Math.round(level * 55000),
      al_out: Math.round(level * 4),
      warn: level > 0.3,
      fault: level > 0.8,
      ghost_suspect: level > 0.6,
      ghost_confirmed: level > 0.9,
      ghost_suspect_streak: Math.round(level * 10),
      latency_ms: 300 + level * 4000,
      tokens: 100 + level * 950,
      correct: 1 - level,
      drift: level,
      value: level * 100,
    };
  });

const oneOf = fc.constantFrom;
const span = oneOf('1', '2', '3', '5', '90s', '2m', '5m');
const { condition } = fc.letrec((tie) => ({
  number: fc.oneof(
    { maxDepth: 2 },
    oneOf('value', 'value', 'al', 'ci * 5', 'fault', 'value(other)'),
    fc
      .tuple(tie('number'), oneOf('+', '-', '*', '/'), fc.oneof(tie('number'), oneOf('2', '-0.5')))
      .map((parts) => `(${parts.join(' ')})`),
    fc
      .tuple(
        oneOf('avg', 'min', 'max', 'sum', 'stddev', 'delta', 'zscore'),
        oneOf('value', 'al', 'value - al', 'value(other)', 'max(value, 2)'),
        span,
      )
      .map(([name, operand, window]) => `${name}(${operand}, ${window})`),
    fc.tuple(tie('condition'), span).map((parts) => `count(${parts.join(', ')})`),
    tie('number').map((operand) => `abs(-${operand})`),
  ),
  condition: fc.oneof(
    { maxDepth: 2 },
    fc
      .tuple(
        tie('number'),
        oneOf('>', '>=', '<', '<=', '=', '!='),
        fc.oneof(oneOf('1', '2', '3', '0.5'), tie('number')),
      )
      .map((parts) => parts.join(' ')),
    fc
      .tuple(
        tie('condition'),
        oneOf('AND', 'OR', 'XOR'),
        fc.oneof(tie('condition'), oneOf('fault')),
      )
      .map(([left, connective, right]) => `(${left}) ${connective} (${right})`),
    tie('condition').map((operand) => `NOT (${operand})`),
  ),
}));
const wait = oneOf(1, 2, 3, '90s', '2m');
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const randomRule = fc.record({
  when: condition,
  for: optional(wait),
  keepFiringFor: optional(wait),
  clearWhen: optional(oneOf('value < 2', 'NOT fault', 'value(other) > 2', 'avg(al, 2) < 2')),
  criticalWhen: optional(condition),
  series: optional(oneOf(['main'], ['main', 'other'])),
});
const randomRows = fc.array(
  fc.record({
    value: fc.option(fc.integer({ min: -1, max: 5 }), { nil: undefined, freq: 60 }),
    al_out: fc.integer({ min: 0, max: 4 }),
    ci_out: oneOf(0, 13107, 26214, 30000, 65535),
    fault: fc.boolean(),
  }),
  { minLength: 40, maxLength: 40 },
);

describe('the real promtool', { timeout: 300_000 }, () => {
  test.beforeEach(({ skip }) => skip(missing, HOW_TO_RUN));

  test.each([60_000, 3_600_000, null])('passes CI-1T’s rules at a step of %s', (step) => {
    const result = exportToPrometheus(
      Object.values(PACKS.ci1t.rules),
      sourceOf(storms(120), { step }),
    );
    expect(fired(result)).toHaveLength(5);
    expect(complaints(result)).toBe('');
  });

  test('passes the starter rules', () => {
    const rows = storms(120).map((row) => ({
      ...row,
      unassessed: 0.1,
      answers_changed: +row.warn,
    }));
    const result = exportToPrometheus(Object.values(PACKS.starters.rules), sourceOf(rows));
    expect(fired(result)).toHaveLength(4);
    expect(complaints(result)).toBe('');
  });

  test('passes the patterns', () => {
    const result = exportToPrometheus(
      PATTERNS.map(({ rule }) => rule),
      sourceOf(storms(100), { step: 300_000 }),
    );
    expect(fired(result).length).toBeGreaterThan(PATTERNS.length / 2);
    expect(complaints(result)).toBe('');
  });

  test('passes windows of time on a series without a step', () => {
    const rules = [{ name: 'Slow', when: 'max(latency_ms, 5m) > 2000', for: '2m' }];
    const result = exportToPrometheus(rules, sourceOf(storms(60), { step: null }));
    expect(fired(result)).toHaveLength(1);
    expect(complaints(result)).toBe('');
  });

  test('allows the same rounding errors as Waver', () => {
    const rules = ['>', '>=', '<', '<=', '=', '!=']
      .flatMap((operator) =>
        ['0.3', '3 * 10%', 'value(other)'].map((bound) => `value ${operator} ${bound}`),
      )
      .map((when) => ({ name: when, when, series: ['main'] }));
    const values = [0.2, 0.1 + 0.2, 0.2, 0.3, 0.4, 0.3 - 1e-16, 0.3 + 1e-11, 0.3 - 1e-11];
    const others = { other: valueRows(values.map(() => 0.3)) };
    const result = exportToPrometheus(rules, sourceOf(valueRows(values), { others }));
    expect(fired(result)).toHaveLength(rules.length);
    expect(complaints(result)).toBe('');
  });

  test.each([
    'a"b\\c: #d',
    '{{ $value }} {{{ `x`',
    'yes',
    'a.*|(b',
    'one\ntwo\u2028\u0085\u007f é😀',
    '1:30',
  ])('keeps %j as text', (text) => {
    const rule = { when: 'value > 1', clearWhen: 'value < 1', criticalWhen: 'value > 2' };
    const rules = [
      { ...rule, name: text, message: text, series: [text, 'other'] },
      { name: `${text} gone`, when: 'value > 1', triggerLimit: 1 },
    ];
    const result = exportToPrometheus(rules, sourceOf(valueRows([0, 2, 3, 1, 0]), { name: text }));
    expect(fired(result)).toHaveLength(1);
    expect(complaints(result)).toBe('');
  });

  test('fails a rule that waits one step too long', () => {
    const result = exportToPrometheus(
      [{ name: 'High', when: 'ci > 45%', for: 3 }],
      sourceOf(storms(60)),
    );
    result.rulesFile.text = result.rulesFile.text.replace(/^( +for:) 2m$/m, '$1 3m');
    expect(complaints(result)).toContain('FAILED');
  });

  test('passes random rules on random series', () => {
    let firing = 0;
    const numRuns = Number(process.env.WAVER_PROMTOOL_RUNS ?? 25);
    fc.assert(
      fc.property(
        fc.array(randomRule, { minLength: 4, maxLength: 4 }),
        randomRows,
        randomRows,
        oneOf(45_000, 60_000, 300_000, 600_000),
        (rules, rows, other, step) => {
          const named = rules.map((rule, index) => ({ name: `Rule ${index}`, ...rule }));
          const result = exportToPrometheus(named, sourceOf(rows, { step, others: { other } }));
          firing += fired(result).length;
          expect(complaints(result)).toBe('');
        },
      ),
      { numRuns, endOnFailure: true },
    );
    expect(firing).toBeGreaterThan(numRuns);
  });
});
