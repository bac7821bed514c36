import { meaningOf } from '../../core/rules/duplicates';
import type { Rule } from '../../core/rules/rule';
import { freeName } from '../../core/text';
import { FIRST_RULES, type RuleRecord } from '../../io/storage/records/rules';
import { isSameRule } from './saved-rules';

/**
 * `auto` keeps the user's work on both sides. It replaces only a starter rule that is as it came, and
 * adds a rule that the file holds beside its twin. It skips any other duplicate.
 */
export type OnDuplicate = 'auto' | 'skip' | 'replace' | 'keep-both';

export interface ImportStep {
  /** The incoming rule, under the name that it will have once imported. */
  rule: Rule;
  action: 'add' | 'replace' | 'skip';
  /** The rule that the incoming one repeats. A twin from earlier in the same file has no id. */
  twin?: { id?: string; rule: Rule; by: 'everything' | 'name' | 'meaning'; isUntouched: boolean };
}

/** Whether this is a starter rule, of this release or an earlier one, that is as it came. */
function isUntouchedStarter({ id, rule }: RuleRecord): boolean {
  return FIRST_RULES.some((starter) => starter.id === id && isSameRule(starter.rule, rule));
}

/**
 * Decides what becomes of each rule of a file. No saved rule is replaced twice, and names stay
 * unique.
 */
export function planImport(
  incoming: Rule[],
  saved: RuleRecord[],
  onDuplicate: OnDuplicate,
): ImportStep[] {
  const present: { id?: string; rule: Rule; meaning?: string }[] = saved.map(({ id, rule }) => ({
    id,
    rule,
    meaning: meaningOf(rule),
  }));
  const untouched = new Set<string | undefined>(
    saved.filter(isUntouchedStarter).map(({ id }) => id),
  );
  const namesInFile = new Set(incoming.map(({ name }) => name));
  const spokenFor = new Set(present.filter(({ rule }) => namesInFile.has(rule.name)));

  return incoming.map((rule): ImportStep => {
    const meaning = meaningOf(rule);
    const namesake = present.find((other) => other.rule.name === rule.name.trim());
    // Rules that a file holds side by side were kept on purpose, so only saved ones are twins.
    const other = namesake ?? present.find((one) => one.id && meaning && one.meaning === meaning);
    const by = !namesake ? 'meaning' : isSameRule(namesake.rule, rule) ? 'everything' : 'name';
    const isUntouched = untouched.has(other?.id);
    const twin: ImportStep['twin'] = other && { id: other.id, rule: other.rule, by, isUntouched };
    const isBesideTwin = other && !namesake && spokenFor.has(other);
    const automatic = isBesideTwin ? 'keep-both' : isUntouched ? 'replace' : 'skip';
    const choice = onDuplicate === 'auto' ? automatic : onDuplicate;
    if (twin && (by === 'everything' || choice === 'skip')) return { rule, action: 'skip', twin };
    if (other?.id && choice === 'replace' && !isBesideTwin) {
      Object.assign(other, { id: undefined, rule, meaning });
      return { rule, action: 'replace', twin };
    }
    const taken = [...present.map((one) => one.rule.name), ...namesInFile];
    const added = namesake ? { ...rule, name: freeName(rule.name, taken) } : rule;
    present.push({ rule: added, meaning });
    return { rule: added, action: 'add', twin };
  });
}
