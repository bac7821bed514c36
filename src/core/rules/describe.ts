import type { EpisodeNoun } from '../episodes/words';
import { formatList, plural } from '../text';
import { conditionInWords, spanInWords } from './language/english';
import { parse } from './language/parsing/parse';
import { parseSpan, sizeOf } from './language/span';
import type { RuleSpan } from './language/tree';
import type { Rule, WrittenSpan } from './rule';

function inWords(text: string | undefined, noun: EpisodeNoun): string | undefined {
  const parsed = text === undefined ? undefined : parse(text);
  return parsed?.ok ? conditionInWords(parsed.tree, { noun, isPlain: true }) : undefined;
}

function lasting(written: WrittenSpan | undefined): RuleSpan | undefined {
  const span = written === undefined ? undefined : parseSpan(written);
  return span && sizeOf(span) > 0 ? span : undefined;
}

function holding(wait: RuleSpan | undefined, noun: EpisodeNoun): string {
  if (!wait || ('episodes' in wait && wait.episodes === 1)) return '';
  return `, and that has held for ${spanInWords(wait, noun)}${'episodes' in wait ? ' in a row' : ''}`;
}

function resolving(rule: Rule, noun: EpisodeNoun): string | undefined {
  const [clear, linger] = [inWords(rule.clearWhen, noun), lasting(rule.keepFiringFor)];
  if (!linger) return clear && `Resolves only once ${clear}.`;
  const after = clear ? `once ${clear}` : 'after the condition stops holding';
  return `Keeps firing for ${spanInWords(linger, noun)} ${after}.`;
}

function reminding({ cooldown }: Rule, noun: EpisodeNoun): string | undefined {
  if (cooldown === undefined || !parseSpan(cooldown)) return undefined;
  const span = lasting(cooldown) ?? { episodes: 1 };
  return `Reminds every ${spanInWords(span, noun).replace(/^1 /, '')} while it fires.`;
}

/** The whole rule in plain English. Parts of a draft that cannot be read yet are left out. */
export function describeRule(
  rule: Rule,
  formatTime: (written: string) => string = String,
  noun: EpisodeNoun = 'episode',
): string {
  const when = inWords(rule.when, noun);
  if (!when) return 'The condition is not complete yet.';
  const isCritical = rule.severity === 'critical';
  const critical = !isCritical && inWords(rule.criticalWhen, noun);
  const { series, channels, triggerLimit } = rule;
  return [
    `${isCritical ? 'Fires as critical' : 'Warns'} when ${when}${holding(lasting(rule.for), noun)}.`,
    critical && `Turns critical when ${critical}.`,
    resolving(rule, noun),
    reminding(rule, noun),
    series && (series.length > 0 ? `Covers only ${formatList(series)}.` : 'Covers no series.'),
    channels?.length && `Tells ${formatList(channels)}.`,
    triggerLimit && `Stops after ${plural(triggerLimit, 'firing')} in a series.`,
    rule.validUntil && `Ends at ${formatTime(rule.validUntil)}.`,
    rule.snoozedUntil && `Sends nothing until ${formatTime(rule.snoozedUntil)}.`,
    rule.enabled === false && 'It is switched off.',
  ]
    .filter(Boolean)
    .join(' ');
}
