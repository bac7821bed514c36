import type { Rule } from './rule';

/** A new workspace's rules. They fire where the threshold check does with its defaults. */
export const STARTER_RULES: Rule[] = [
  { name: 'High CI', when: 'ci > 45%', criticalWhen: 'ci > 70%' },
  { name: 'High EMA', when: 'ema > 45%', criticalWhen: 'ema > 70%' },
  { name: 'Raised authority level', when: 'al >= 3', criticalWhen: 'al >= 4' },
  { name: 'Ghost', when: 'ghost', severity: 'critical' },
  { name: 'Fault', when: 'fault', severity: 'critical' },
];
