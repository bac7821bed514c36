// A list shows about this much of a name.
const LONG_NAME = 32;
const WORTH_DROPPING = 16;
const LABELS = /^([^{]*)\{(.*)\}$/s;
const LABEL = /[^\s,=]+="(?:[^"\\]|\\.)*"|[^\s,][^,]*/gs;

function labelsOf(name: string): string[] {
  const [, metric = '', labels = ''] = LABELS.exec(name) ?? [];
  return [metric.trim(), ...(labels.match(LABEL) ?? [])].filter(Boolean);
}

function withoutSharedLabels(names: readonly string[]): string[][] {
  const lists = names.map(labelsOf);
  const sets = lists.map((labels) => new Set(labels));
  return lists.map((labels) => labels.filter((label) => !sets.every((set) => set.has(label))));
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
