import type { Rule } from './rule';

/** Rules that are added together, by the ids that they are saved under. */
export interface Pack {
  title: string;
  summary: string;
  rules: Readonly<Record<string, Rule>>;
}

export const PACKS = {
  /** The rules of a new workspace. docs/development/benchmarks.md has their rates. */
  starters: {
    title: 'The starter rules',
    summary: 'Silent on a model’s usual wobble, and quick when it changes or fails.',
    rules: {
      'starter-changed': { name: 'Answers changed', when: 'answers_changed' },
      'starter-unsteady': {
        name: 'Unsteady for a while',
        when: 'assessed_ema > 45%',
        for: 3,
        clearWhen: 'assessed_ema < 30%',
        message: 'The answers keep disagreeing with each other.',
      },
      'starter-wrong': {
        name: 'Steadily wrong',
        when: 'ghost',
        // One stray answer restarts a ghost's streak, which takes three runs to come back.
        keepFiringFor: 3,
        severity: 'critical',
        message:
          'The answers agree with each other, but not with the expected answer or the baseline.',
      },
      'starter-down': {
        name: 'Not answering',
        when: 'not_answering',
        for: 2,
        severity: 'critical',
        message: 'Most requests got no usable answer.',
      },
    },
  },
  /** Workspaces of earlier releases began with these, under the same ids. */
  ci1t: {
    title: 'CI-1T’s five rules',
    summary: 'They fire where the threshold check does, so also on a single wobble.',
    rules: {
      'starter-1': { name: 'High CI', when: 'ci > 45%', criticalWhen: 'ci > 70%' },
      'starter-2': { name: 'High EMA', when: 'ema > 45%', criticalWhen: 'ema > 70%' },
      'starter-3': { name: 'Raised authority level', when: 'al >= 3', criticalWhen: 'al >= 4' },
      'starter-4': { name: 'Ghost', when: 'ghost', severity: 'critical' },
      'starter-5': { name: 'Fault', when: 'fault', severity: 'critical' },
    },
  },
} satisfies Record<string, Pack>;

export type PackId = keyof typeof PACKS;

export function rulesIn(packId: PackId): [id: string, rule: Rule][] {
  const { rules }: Pack = PACKS[packId];
  return Object.entries(rules);
}
