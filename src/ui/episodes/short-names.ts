import { groupBy } from '../../core/group-by';

// A list shows about this much of a name.
const LONG_NAME = 32;
const WORTH_DROPPING = 16;
const WORTH_CUTTING = 12;
const LABELS = /^([^{]*)\{(.*)\}$/s;
const LABEL = /[^\s,=]+="(?:[^"\\]|\\.)*"|[^\s,][^,]*/gs;

function labelsOf(name: string): string[] {
  const [, metric = '', labels = ''] = LABELS.exec(name) ?? [];
  return [metric.trim(), ...(labels.match(LABEL) ?? [])].filter(Boolean);
}

/** Cuts `pod=gateway-7d9f8b6c5-x2k4p` to `pod=…x2k4p` if the pods of all the series start alike. */
function withShortValues(lists: string[][]): string[][] {
  const keyOf = (label: string): string => label.slice(0, label.indexOf('=') + 1);
  const cuts = new Map<string, number>();
  for (const [key, labels] of groupBy(lists.flat(), keyOf)) {
    const first = labels[0]!;
    let end = 0;
    while (end < first.length && labels.every((label) => label[end] === first[end])) end++;
    const shared = first.slice(key.length, end).replace(/[^-_.:/]*$/, '');
    if (key && shared.length >= WORTH_CUTTING) cuts.set(key, key.length + shared.length);
  }
  return lists.map((labels) =>
    labels.map((label) => {
      const cut = cuts.get(keyOf(label));
      return cut ? `${keyOf(label)}…${label.slice(cut)}` : label;
    }),
  );
}

function withoutSharedLabels(names: readonly string[]): string[][] {
  const lists = names.map(labelsOf);
  const sets = lists.map((labels) => new Set(labels));
  const shared = new Set(lists[0]!.filter((label) => sets.every((set) => set.has(label))));
  return withShortValues(lists.map((labels) => labels.filter((label) => !shared.has(label))));
}

function withoutSharedStart(names: readonly string[]): string[][] {
  const lists = names.map((name) => name.split(' '));
  const start = lists[0]!.findIndex((word, index) => lists.some((words) => words[index] !== word));
  return start < 0 ? lists : lists.map((words) => words.slice(start));
}

/**
 * Labelled series often differ only at the end of a long name, which a list would cut off. Such
 * names lose the labels, or else the first words, that all of them share.
 */
export function shortNames(names: readonly string[]): string[] {
  if (names.length < 2 || names.every((name) => name.length <= LONG_NAME)) return [...names];
  const isLabelled = names.every((name) => LABELS.test(name));
  const short = (isLabelled ? withoutSharedLabels : withoutSharedStart)(names).map((parts) =>
    parts.join(' '),
  );
  const isWorthIt = short.every(
    (one, index) => one && names[index]!.length - one.length >= WORTH_DROPPING,
  );
  return isWorthIt && new Set(short).size === names.length
    ? short.map((one) => `… ${one}`)
    : [...names];
}
