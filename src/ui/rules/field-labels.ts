import type { Rule } from '../../core/rules/rule';

export const FIELD_LABELS: Record<keyof Rule, string> = {
  name: 'Name',
  when: 'Condition',
  for: 'For',
  keepFiringFor: 'Keep firing for',
  clearWhen: 'Clear only when',
  severity: 'Severity',
  criticalWhen: 'Critical when',
  cooldown: 'Remind after',
  series: 'Series',
  message: 'Message',
  channels: 'Channels',
  enabled: 'Enabled',
  snoozedUntil: 'Snoozed until',
  validUntil: 'Valid until',
  triggerLimit: 'Most firings',
};
