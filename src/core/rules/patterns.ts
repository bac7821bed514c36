import { isMetric } from '../episodes/fields';
import { isShareName } from '../episodes/shares';
import { inSentence, WORDS } from '../episodes/words';
import { fieldOf } from './language/names';
import { printName } from './language/print';
import { EXPRESSION_FIELDS, type Rule } from './rule';

export interface Pattern {
  /** What the user wants to catch; several patterns share one. */
  intent: string;
  title: string;
  rule: Rule;
}

const BY_INTENT: Record<string, [title: string, rule: Rule][]> = {
  'Catch instability': [
    ['One unstable episode', { name: 'Unstable episode', when: 'ci > 70%' }],
    ['Unstable three times in a row', { name: 'Unstable run', when: 'ci > 45%', for: 3 }],
    ['Three of the last five', { name: 'Often unstable', when: 'count(ci > 45%, 5) >= 3' }],
    ['Answers that contradict each other', { name: 'Conflict', when: 'conflict > 0%' }],
    ['Swinging up and down', { name: 'Erratic', when: 'stddev(ci, 20) > 15%' }],
  ],
  'Catch slow drift': [
    [
      'High for a while, and worse if it climbs',
      {
        name: 'Sustained drift',
        when: 'ema > 45%',
        for: 3,
        clearWhen: 'ema < 35%',
        criticalWhen: 'ema > 70%',
      },
    ],
    ['A rising trend', { name: 'Rising EMA', when: 'delta(ema, 10) > 15%' }],
    [
      'Worse lately than usual',
      { name: 'Above its baseline', when: 'avg(ci, 10) - avg(ci, 100) > 10%' },
    ],
    ['Never settling down', { name: 'No calm episode', when: 'min(ci, 10) > 30%' }],
  ],
  'Catch sudden change': [
    ['Far outside its recent range', { name: 'Outlier', when: 'zscore(ci, 30) > 3' }],
    ['A jump from one episode to the next', { name: 'Jump', when: 'delta(ci, 2) > 30%' }],
    ['Far from its own trend', { name: 'Off trend', when: 'abs(ci - ema) > 25%' }],
  ],
  'Follow a daily or weekly cycle': [
    [
      'High for this time of day',
      { name: 'High for the time of day', when: 'value / usual(value, 1d) > 1.5', for: 3 },
    ],
    [
      'Low for this time of day',
      { name: 'Low for the time of day', when: 'value / usual(value, 1d) < 0.5', for: 3 },
    ],
    [
      'High for this time of the week',
      { name: 'High for the time of week', when: 'value / usual(value, 7d) > 1.5', for: 3 },
    ],
    [
      'Up on the same hour yesterday',
      { name: 'Up on yesterday', when: 'avg(value, 1h) / ago(avg(value, 1h), 1d) > 1.3' },
    ],
    [
      'Less steady than a week ago',
      { name: 'Less steady than last week', when: 'avg(ci, 1d) - ago(avg(ci, 1d), 7d) > 10%' },
    ],
  ],
  'Catch failures': [
    [
      `${WORDS.ghost}, or ${inSentence(WORDS.fault)}`,
      { name: 'Ghost or fault', when: 'ghost OR fault', severity: 'critical' },
    ],
    [`${WORDS.fault}, again and again`, { name: 'Repeated faults', when: 'count(fault, 20) >= 3' }],
    [
      `On the way to ${inSentence(WORDS.ghost)}`,
      { name: 'Ghost streak', when: 'ghost_streak >= 3 AND NOT ghost' },
    ],
    ['Suspiciously still', { name: 'Flat line', when: 'max(ci, 30) - min(ci, 30) < 0.1%' }],
  ],
  'Cut noise': [
    [
      'Resolve only when well clear',
      { name: 'High until clear', when: 'ci > 45%', clearWhen: 'ci < 30%' },
    ],
    ['Ride out short dips', { name: 'High with dips', when: 'ci > 45%', for: 2, keepFiringFor: 5 }],
    [
      'Ignore what rests on wording',
      { name: 'High beyond wording', when: 'ci - unassessed > 45%' },
    ],
    [
      'Leave failed measurements to another rule',
      { name: 'High without a fault', when: 'avg(ci, 10) > 40% AND NOT fault' },
    ],
    [
      'High for a quarter of an hour',
      { name: 'High for 15 minutes', when: 'ci > 45%', for: '15m', cooldown: '4h' },
    ],
  ],
  'Watch a metric': [
    [
      'Close to a cap',
      { name: 'Near the cap', when: 'value >= 100 * 80%', criticalWhen: 'value >= 100' },
    ],
    ['Slow replies', { name: 'Slow replies', when: 'max(latency_ms, 15m) > 2000' }],
  ],
};

export const PATTERNS: Pattern[] = Object.entries(BY_INTENT).flatMap(([intent, patterns]) =>
  patterns.map(([title, rule]) => ({ intent, title, rule })),
);

/** In a pattern, `value` stands for any metric. This puts in the first among `columns`. */
export function fittedTo(columns: readonly string[], pattern: Rule): Rule {
  const metric = columns.find(
    (column) => isMetric(column) && !fieldOf(column) && !isShareName(column),
  );
  if (metric === undefined) return pattern;
  const fitted = { ...pattern };
  for (const field of EXPRESSION_FIELDS) {
    const text = pattern[field];
    if (text !== undefined) fitted[field] = text.replace(/\bvalue\b/g, () => printName(metric));
  }
  return fitted;
}
