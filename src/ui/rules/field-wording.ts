import type { EpisodeNoun } from '../../core/episodes/words';
import { describeRule } from '../../core/rules/describe';
import { parseTime, type Rule, type WrittenSpan } from '../../core/rules/rule';
import { formatList, plural } from '../../core/text';
import { formatTime } from '../kit/time';

/** The labels stand in the order of the editor's fields. */
export const FIELD_LABELS: Record<keyof Rule, string> = {
  name: 'Name',
  when: 'Condition',
  for: 'For',
  enabled: 'Enabled',
  criticalWhen: 'Critical when',
  clearWhen: 'Clear only when',
  severity: 'Severity',
  keepFiringFor: 'Keep firing for',
  cooldown: 'Remind after',
  triggerLimit: 'Most firings',
  snoozedUntil: 'Snoozed until',
  validUntil: 'Valid until',
  series: 'Series',
  channels: 'Channels',
  message: 'Message',
};

export const FIELDS_IN_EDITOR_ORDER = Object.keys(FIELD_LABELS) as (keyof Rule)[];

export function formatSpan(span: WrittenSpan, noun: EpisodeNoun): string {
  return typeof span === 'number' ? plural(span, noun) : span;
}

/** A time that cannot be read stays as written, so that its error makes sense. */
function formatRuleTime(written: string): string {
  const time = parseTime(written);
  return time === undefined ? written : formatTime(time, 'exact');
}

/** Returns the rule in plain English, with its times in the chosen zone. */
export function ruleInWords(rule: Rule, noun: EpisodeNoun): string {
  return describeRule(rule, formatRuleTime, noun);
}

/** Returns a field's value in words, or undefined if the rule does not set it. */
export function formatField(rule: Rule, field: keyof Rule, noun: EpisodeNoun): string | undefined {
  const value = rule[field];
  if (value === undefined) return undefined;
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return formatList(value) || 'none';
  if (field === 'snoozedUntil' || field === 'validUntil') return formatRuleTime(String(value));
  return field === 'triggerLimit' ? String(value) : formatSpan(value, noun);
}

export function changedFields(before: Rule, after: Rule): (keyof Rule)[] {
  return FIELDS_IN_EDITOR_ORDER.filter(
    (field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]),
  );
}
