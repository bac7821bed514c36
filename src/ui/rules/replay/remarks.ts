import { IDLE_WORDS, idlenessOf } from '../../../core/rules/engine/explain-standing';
import { compileRule, isSnoozedNow, type Rule } from '../../../core/rules/rule';
import type { Standing } from '../../../workspace/rules';
import { formatLabelledTime } from '../../kit/time';

/** Says where the lanes and the table, which are replays, are not what the saved rule does. */
export function standingRemarks(
  saved: Rule,
  series: { name: string; times?: { last: number } },
  { live, stoppage }: Standing = {},
): string[] {
  const idleness = idlenessOf(saved, series.name);
  if (idleness) {
    const { fact, supposing } = IDLE_WORDS[idleness];
    return [
      `The saved rule ${fact}, so it does not fire. Grey shows what it would do ${supposing}.`,
    ];
  }
  const rule = compileRule(saved);
  return [
    ...(stoppage ? [`The saved rule has ${stoppage}, and fires no more.`] : []),
    ...(isSnoozedNow(rule, series, Date.now())
      ? [
          `The saved rule is snoozed until ${formatLabelledTime(rule.snoozedUntil!)}: it fires, but sends no notices.`,
        ]
      : []),
    ...(live
      ? ['Live is what the rule really did. Saved and Draft are replays from the start.']
      : []),
  ];
}
