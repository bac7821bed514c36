import { FIELD_NAMES, isMetric } from '../../core/episodes/fields';
import { columnOf, usesOf } from '../../core/rules/language/names';
import { parse } from '../../core/rules/language/parsing/parse';
import type { Scope } from '../../core/rules/language/tree';
import { EXPRESSION_FIELDS, type Rule } from '../../core/rules/rule';
import type { Store } from '../../io/storage/store';

/** Lists the metrics and series that a rule's expressions mention. */
export function mentionsIn(rule: Rule | undefined): { names: string[]; series: string[] } {
  const uses = EXPRESSION_FIELDS.flatMap((field) => {
    const text = rule?.[field];
    const parsed = text ? parse(text) : undefined;
    return parsed?.ok ? [usesOf(parsed.tree)] : [];
  });
  return {
    names: uses.flatMap(({ names }) => [...names]),
    series: uses.flatMap(({ series }) => [...series]),
  };
}

/**
 * Lists the metrics and series that a rule may name. Those that `saved` already names count too, so
 * that a rule can be edited before its data is imported or after it is deleted.
 */
export function scopeOf(store: Store, saved?: Rule): Required<Scope> {
  const series = store.all('series');
  const metrics = [...new Set(series.flatMap(({ columns }) => columns))].filter(isMetric);
  const mentions = mentionsIn(saved);
  const away = mentions.names.filter((name) => !columnOf(name, [...FIELD_NAMES, ...metrics]));
  return {
    metrics: [...new Set([...metrics, ...away])],
    series: [
      ...new Set([...series.map(({ name }) => name), ...mentions.series, ...(saved?.series ?? [])]),
    ],
  };
}
