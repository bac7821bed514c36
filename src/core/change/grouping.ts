/** Sorts the answers of a run into the groups that their prompt has had before. */
import { answer, gistOf, ReadAnswer } from '../agreement/answer';
import { labelOf, valueInWords } from '../agreement/data';
import { digest } from '../probes/identity';
import { shorten } from '../text';
import {
  countKey,
  type AnswerCounts,
  type AnswerGroup,
  type Observation,
  type PromptHistory,
} from './history';

const MOST_GROUPS = 12;
const MOST_FIELDS = 48;
export const LONGEST_ANSWER = 50_000;
const LONGEST_VALUE = 60;
const PROSE_LABEL_LENGTH = 120;
const ID_LENGTH = 8;
/** An answer of this run counts as so many earlier ones, so that a new group can stay. */
const WEIGHT_OF_NEWS = 3;
const FIRM_MATCHES = 10;
/** A group with so many answers is an answer that recurs, and no passing wording. */
const RECURRING = 3;
/** A bare answer, such as a name or a label, has at most so many words and characters. */
const BARE_WORDS = 2;
const LONGEST_BARE = 24;
const REFUSALS = 'refusals';

/** Only a name stands in a sentence without quotes: "12 rose" and "No rose" would be misread. */
const NAME = /^(?!(?:Yes|None|Not|Nothing|True|False|Both|All|Neither|Maybe)$)\p{Lu}\p{Ll}{2,}$/u;

const readings = new WeakMap<AnswerGroup, ReadAnswer>();

function countOf({ usual, recent }: PromptHistory, { id }: AnswerGroup): number {
  const key = countKey('', id);
  return recent.reduce((sum, run) => sum + (run.counts[key] ?? 0), usual.counts[key] ?? 0);
}

function sortGroups(history: PromptHistory, latest: AnswerCounts): void {
  const weights = new Map(
    history.groups.map((group) => [
      group,
      countOf(history, group) + WEIGHT_OF_NEWS * (latest.counts[countKey('', group.id)] ?? 0),
    ]),
  );
  history.groups.sort((a, b) => weights.get(b)! - weights.get(a)!);
}

/**
 * Other wording is no evidence of a change, so a group counts as the first larger one that it
 * cannot be told from. A vague answer must not join two recurring ones that are known to differ.
 * Returns that one for each group's id, or else the group itself.
 */
export function leadersOf(groups: readonly AnswerGroup[]): Map<string, AnswerGroup> {
  const leaders: AnswerGroup[] = [];
  const found = new Map<string, AnswerGroup>();
  for (const group of groups) {
    const rivals = groups.filter(
      (other) =>
        Math.min(group.matches, other.matches) >= RECURRING && !group.doubts.includes(other.id),
    );
    const leader = leaders.find(
      (one) => group.doubts.includes(one.id) && !rivals.some(({ id }) => found.get(id) === one),
    );
    if (!leader) leaders.push(group);
    found.set(group.id, leader ?? group);
  }
  return found;
}

/** Returns the counts with those of each group added to its leader's. */
export function byLeader(
  groups: readonly AnswerGroup[],
  { total, counts }: AnswerCounts,
): AnswerCounts {
  const joined = { ...counts };
  for (const [id, leader] of leadersOf(groups)) {
    const [from, to] = [countKey('', id), countKey('', leader.id)];
    if (from === to || joined[from] === undefined) continue;
    joined[to] = (joined[to] ?? 0) + joined[from];
    delete joined[from];
  }
  return { total, counts: joined };
}

/** What stands for a leader and the groups that count as it. */
export interface Face {
  /** The text of the member that was given most. */
  text: string;
  label: string;
  /** The label as it stands in a sentence. */
  subject: string;
}

/** Returns the face of each leader, by its id. */
export function facesOf(groups: readonly AnswerGroup[]): Map<string, Face> {
  const leaders = leadersOf(groups);
  const faceOf = (leader: AnswerGroup): Face => {
    const members = groups.filter(({ id }) => leaders.get(id) === leader);
    const all = members.reduce((sum, { matches, doubted }) => sum + matches + doubted, 0);
    const { text, label, matches } = members.reduce((most, next) =>
      next.matches > most.matches ? next : most,
    );
    if (label === REFUSALS) return { text, label, subject: label };
    const quoted = `“${label}”`;
    const such = `answers such as ${quoted}`;
    if (matches * 2 < all) return { text, label: such, subject: such };
    const isSentence = /(?:\s\S+){3}|[.!?…]$/.test(label);
    return { text, label: isSentence ? quoted : label, subject: NAME.test(label) ? label : quoted };
  };
  return new Map([...new Set(leaders.values())].map((leader) => [leader.id, faceOf(leader)]));
}

export function labelOfAnswer(reading: ReadAnswer, fields: Observation['fields']): string {
  if (isRefusal(reading)) return REFUSALS;
  const { text, prompt, content } = reading;
  const gist = gistOf(text, prompt, fields);
  // Prose often opens with a courtesy, so its start alone does not tell two answers apart.
  const isStart = content.kind === 'sentences' && gist.endsWith('…');
  return isStart ? shorten(text, PROSE_LABEL_LENGTH) : gist;
}

function isRefusal(reading: ReadAnswer): boolean {
  return reading.content.kind === 'sentences' && reading.sentences.declines === 'refuses';
}

/**
 * Whether two answers that cannot be compared may differ in wording alone. A model has changed if it
 * starts to refuse, or if a bare answer gives way to a reply that holds none of its words.
 */
export function mayBeReworded(one: ReadAnswer, other: ReadAnswer): boolean {
  if (isRefusal(one) !== isRefusal(other)) return false;
  const [short, long] = [one.text, other.text].sort((a, b) => a.length - b.length) as [
    string,
    string,
  ];
  if (short.length > LONGEST_BARE) return true;
  const words = short.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.length > BARE_WORDS || words.some((word) => long.toLowerCase().includes(word));
}

function groupFor(
  groups: AnswerGroup[],
  reading: ReadAnswer,
  { prompt, fields, relate }: Observation,
): AnswerGroup {
  const { text } = reading;
  const identical = groups.find((group) => group.text === text);
  if (identical) return identical;
  const known = groups.map((group) => {
    if (!readings.has(group)) readings.set(group, new ReadAnswer(group.text, prompt, fields));
    return readings.get(group)!;
  });
  const doubted: AnswerGroup[] = [];
  for (const [index, group] of groups.entries()) {
    const relation = answer.relate(known[index]!, reading, known) ?? relate?.(group.text, text);
    if (relation === 'same') return group;
    if (!relation && mayBeReworded(known[index]!, reading)) doubted.push(group);
  }
  // The id follows from what is said, so a group that was forgotten finds its old counts in any wording.
  const label = labelOfAnswer(reading, fields);
  const said = digest(reading.fields ? fieldKeysOf(reading).sort() : [label]).slice(-ID_LENGTH);
  const id = groups.some((group) => group.id === said)
    ? digest([said, text]).slice(-ID_LENGTH)
    : said;
  const doubts = doubted.map((group) => group.id);
  const group = { id, text, label, matches: 0, doubted: 0, doubts };
  for (const other of doubted) other.doubts.push(id);
  readings.set(group, reading);
  groups.push(group);
  return group;
}

const depthOf = (path: string): number => path.split(/[.[]/).length;

/**
 * Fields are also counted one by one, so that one which always varies hides no other's change. The
 * outermost come first, or a long list would crowd out the status beside it.
 */
export function fieldKeysOf({ fields }: ReadAnswer): string[] {
  return (fields?.fields ?? [])
    .filter(({ role, rule }) => (role === 'label' || role === 'exact') && typeof rule !== 'number')
    .sort((a, b) => depthOf(a.path) - depthOf(b.path))
    .slice(0, MOST_FIELDS)
    .map((field) => {
      const words = valueInWords(field);
      const value = field.role === 'label' ? labelOf(words) : words;
      return countKey(shorten(field.path, LONGEST_VALUE), shorten(value, LONGEST_VALUE));
    });
}

/** Forgets the smallest groups. The counts of one that only had other wording go to its leader. */
function forgetGroups(history: PromptHistory, latest: AnswerCounts): void {
  const leaders = leadersOf(history.groups);
  const forgotten = history.groups.splice(MOST_GROUPS);
  const kept = new Set(history.groups.map(({ id }) => id));
  for (const group of history.groups) group.doubts = group.doubts.filter((id) => kept.has(id));
  for (const { id, matches } of forgotten) {
    const leader = leaders.get(id)!;
    if (leader.id === id) continue;
    leader.doubted += matches;
    const [from, to] = [countKey('', id), countKey('', leader.id)];
    for (const { counts } of [history.usual, ...history.recent, latest]) {
      if (counts[from] === undefined) continue;
      counts[to] = (counts[to] ?? 0) + counts[from];
      delete counts[from];
    }
  }
}

/**
 * Counts the answers by group and by field, and updates the prompt's groups. Returns undefined if
 * they say nothing about a change: there are none, or most may be a usual answer in other words.
 * They are assessed if most could be compared, or if any is known to differ from the commonest.
 */
export function countAnswers(
  history: PromptHistory,
  observation: Observation,
): (AnswerCounts & { isAssessed: boolean }) | undefined {
  const { prompt, fields, relate } = observation;
  const answers = observation.answers.filter(({ length }) => length <= LONGEST_ANSWER);
  const read = new Map<string, { group: AnswerGroup; keys: string[] }>();
  const run: AnswerCounts = { total: answers.length, counts: {} };
  const given = answers.map((text) => {
    if (!read.has(text)) {
      const reading = new ReadAnswer(text, prompt, fields);
      const group = groupFor(history.groups, reading, observation);
      read.set(text, { group, keys: [countKey('', group.id), ...new Set(fieldKeysOf(reading))] });
    }
    const { group, keys } = read.get(text)!;
    for (const key of keys) run.counts[key] = (run.counts[key] ?? 0) + 1;
    return group;
  });

  const leaders = leadersOf(history.groups);
  const standIns = given.flatMap((group) => {
    const leader = leaders.get(group.id)!;
    return leader === group ? [] : [leader];
  });
  const firm = standIns.filter(({ matches, doubted }) => matches >= FIRM_MATCHES + doubted);
  const skipped = observation.answers.length - answers.length;
  // An answer in which the meaning model found no contradiction has been assessed.
  const open = relate ? 0 : standIns.length;
  if (observation.answers.length > 0)
    history.isUnassessed = (open + skipped) * 2 > observation.answers.length;
  const isTelling =
    answers.length > 0 &&
    (firm.length * 2 < answers.length || firm.length < standIns.length || !!relate);

  const isSetApart = given.some(({ id }) => leaders.get(id) !== history.groups[0]);

  if (isTelling) for (const group of given) group.matches++;
  else run.counts = {};
  sortGroups(history, run);
  forgetGroups(history, run);
  return isTelling ? { ...run, isAssessed: isSetApart || !history.isUnassessed } : undefined;
}
