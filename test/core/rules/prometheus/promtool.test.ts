import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PATTERNS } from '../../../../src/core/rules/patterns';
import { exportToPrometheus } from '../../../../src/core/rules/prometheus/export';
import { PACKS } from '../../../../src/core/rules/starters';
import { complaints, HOW_TO_RUN, missing } from './promtool';
import { scraped } from './scraped';
import { sourceOf, valueRows } from './sources';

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
      conflict: level > 0.5 ? level : 0,
      unassessed: 0.1,
      value: level * 100,
    };
  });

const HOUR = 3_600_000;

/** A cycle of six episodes with uneven noise, and a spike and a fault now and then. */
const cycles = (length) =>
  Array.from({ length }, (_, index) => ({
    value: 10 + (index % 6) * 4 + ((index * index) % 7) + (index % 17 === 13 ? 40 : 0),
    fault: index % 9 === 4,
  }));

/** Hourly episodes with a daily cycle. The third week has a day far above it and one far below. */
const weeks = Array.from({ length: 480 }, (_, hour) => {
  const factor = { 16: 3, 18: 0.3 }[Math.floor(hour / 24)] ?? 1;
  return { value: (100 + (hour % 24) * 5) * factor, ci_out: Math.round(10_000 * factor) };
});

const SEASONAL = [
  'value > ago(value, 6h) + 2',
  'ago(value, 6h) > 0',
  'ago(value, 6) > 0',
  'ago(value, 1h) > 20',
  'ago(value, 10m) > 20',
  'ago(value, 130m) > 0',
  'ago(value, 170m) > 0',
  'ago(avg(value, 3), 4h) > 0',
  'sum(ago(10 / fault, 4h), 10) > 15',
  'usual(value, 6h) > 0',
  'usual(value, 6) > 22',
  'usual(value, 20m) > 22',
  'usual(value, 100m) > 22',
  'count(usual(value / fault, 3h) > 0, 12) > 1',
  'value / usual(value, 6h) > 1.1',
  'avg(value - usual(value, 6h), 3h) > 1',
  'zscore(value - ago(value, 6h), 5) > 2',
].map((when) => ({ name: when, when }));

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
        oneOf('avg', 'min', 'max', 'sum', 'stddev', 'delta', 'zscore', 'ago', 'usual'),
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
      answers_changed: +row.warn,
    }));
    const result = exportToPrometheus(Object.values(PACKS.starters.rules), sourceOf(rows));
    expect(fired(result)).toHaveLength(4);
    expect(complaints(result)).toBe('');
  });

  test('passes each pattern', () => {
    let firing = 0;
    for (const { rule } of PATTERNS) {
      const isSeasonal = /\b(ago|usual)\(/.test(rule.when);
      const source = isSeasonal
        ? sourceOf(weeks, { step: HOUR })
        : sourceOf(storms(100), { step: 300_000 });
      const result = exportToPrometheus([rule], source);
      expect(result.leftOut).toEqual([]);
      expect(result.testsFiles, rule.name).toHaveLength(1);
      if (isSeasonal) expect(fired(result), rule.name).toHaveLength(1);
      expect(complaints(result)).toBe('');
      firing += fired(result).length;
    }
    expect(firing).toBeGreaterThan(PATTERNS.length / 2);
  });

  test('judges a score at its bound as Waver does', () => {
    const rules = ['>', '>=', '<', '<=', '=']
      .flatMap((operator) =>
        ['ci @ 45%', 'ci @ 50%', 'ci @ 1 / 3', 'avg(ci, 2) @ 50%', 'ci - 50% @ 0'].map((when) =>
          when.replace('@', operator),
        ),
      )
      .map((when) => ({ name: when, when }));
    const steps = [0, 29489, 29490, 29491, 0, 32766, 32767, 32768, 32769, 65535, 21845, 21844];
    const sources = sourceOf(steps.map((ci_out) => ({ ci_out })));
    const result = exportToPrometheus(rules, sources);
    expect(fired(result)).toHaveLength(rules.length);
    expect(complaints(result)).toBe('');
    expect(complaints(scraped(rules, sources, { every: 15_000, late: 0 }))).toBe('');
  });

  test('scores a jump from a flat history, and takes rounding for no change', () => {
    const rules = [
      'zscore(value, 4) > 3',
      'zscore(value, 4) < -3',
      'zscore(value, 4) = 0',
      'zscore(value, 4) = 1000000000',
      'delta(value, 2) > 0',
      'value - avg(value, 3) = 0',
    ].map((when) => ({ name: when, when }));
    const flat = (value) => Array(6).fill(value);
    const values = [...flat(0), 0.9, ...flat(0.3), 0.1 + 0.2, 0.3, 0.3, 0.1, ...flat(0.1), 0.1];
    const files = scraped(rules, sourceOf(valueRows(values)), { every: 15_000, late: 20_000 });
    expect(files.firing).toBe(rules.length);
    expect(complaints(files)).toBe('');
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

  test('passes ago and usual, alone and nested, from the first episode on', () => {
    // Each is exported alone, since promtool runs every rule of a file in every test.
    for (const rule of SEASONAL) {
      const result = exportToPrometheus([rule], sourceOf(cycles(45), { step: HOUR }));
      expect(fired(result), rule.name).toHaveLength(1);
      expect(complaints(result)).toBe('');
    }
  });

  test('passes a weekly level at five minutes, in a file of modest size', () => {
    const values = Array.from({ length: 9000 }, (_, index) => 100 + (index % 288));
    const rules = [{ name: 'Weekly', when: 'value / usual(value, 7d) > 1.5' }];
    const rows = valueRows(values.fill(900, 8500, 8510));
    const result = exportToPrometheus(rules, sourceOf(rows, { step: 300_000 }));
    expect(fired(result)).toHaveLength(1);
    expect(result.testsFiles[0].text.length).toBeLessThan(25_000);
    expect(complaints(result)).toBe('');
  });

  test('passes rules that cover series of different steps', () => {
    const sources = [
      ...sourceOf(storms(120), { name: 'hourly', step: HOUR }),
      ...sourceOf(storms(120, 9), { name: 'fast' }),
      ...sourceOf(storms(120, 20), { name: 'untimed', step: null }),
    ];
    const rules = [
      {
        name: 'All',
        when: 'avg(ci, 3) > 45%',
        for: 3,
        clearWhen: 'ci < 5%',
        criticalWhen: 'fault',
      },
      { name: 'Fast', when: 'ci > 45%', for: 3, series: ['fast'] },
      { name: 'Both', when: 'ci > 45%', for: '150s', series: ['fast', 'hourly'] },
      { name: 'Plain', when: 'fault' },
    ];
    const result = exportToPrometheus(rules, sources, { ms: 600_000, overrides: false });
    expect(result.testsFiles.map(({ step }) => step)).toEqual(['1m', '10m', '1h']);
    expect(fired(result)).toHaveLength(7);
    expect(complaints(result)).toBe('');
    expect(complaints(scraped(rules, sources.slice(0, 2), { every: 15_000, late: 20_000 }))).toBe(
      '',
    );
  });

  describe('with a scrape faster than the step', () => {
    const WINDOWED = [
      ...['avg', 'sum', 'min', 'max', 'stddev', 'delta', 'zscore'].flatMap((name) =>
        ['4', '150s', '3h'].map((window) => ({
          when: `${name}(value, ${window}) > ${{ sum: 90, stddev: 9, delta: 5, zscore: 1.5 }[name] ?? 22}`,
        })),
      ),
      { when: 'count(fault, 20) >= 3' },
      { when: 'value - avg(value, 3) > 8' },
      { when: 'value > 22', for: 2, keepFiringFor: 2 },
      { when: 'value > 22', for: '90s', keepFiringFor: '90s' },
      { when: 'value > 40', clearWhen: 'avg(value, 2) < 20', criticalWhen: 'value > 60' },
    ].map((rule, index) => ({ name: `Rule ${index}`, ...rule }));

    test.each([
      [60_000, 15_000, 0],
      [60_000, 15_000, 20_000],
      [60_000, 5000, 49_000],
      [HOUR, 15_000, 1_000_000],
    ])('gives Waver’s verdicts at a step of %i, every %i, %i late', (step, every, late) => {
      const rules = step === HOUR ? [...WINDOWED, ...SEASONAL] : WINDOWED;
      const files = scraped(rules, sourceOf(cycles(50), { step }), { every, late });
      expect(files.leftOut).toEqual([]);
      expect(files.firing).toBeGreaterThan(rules.length / 2);
      expect(complaints(files)).toBe('');
    });

    test('counts one fault once, where a range would count its scrapes', () => {
      const rows = Array.from({ length: 50 }, (_, index) => ({ fault: index === 25 }));
      const rules = [{ name: 'Faults', when: 'count(fault, 20) >= 3' }];
      const files = scraped(rules, sourceOf(rows), { every: 15_000, late: 20_000 });
      expect(files.firing).toBe(0);
      expect(complaints(files)).toBe('');
      files.rulesFile.text = files.rulesFile.text.replace('999ms:1m]', '999ms]');
      expect(complaints(files)).toContain('FAILED');
    });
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
          const result = exportToPrometheus(named, [
            ...sourceOf(rows, { step, others: { other } }),
            ...sourceOf(other, { name: 'other', step, others: { main: rows } }),
          ]);
          firing += fired(result).length;
          expect(complaints(result)).toBe('');
        },
      ),
      { numRuns, endOnFailure: true },
    );
    expect(firing).toBeGreaterThan(numRuns);
  });
});
