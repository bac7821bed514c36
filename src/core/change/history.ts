/** What change detection remembers. It is plain data of a bounded size, so it can be stored. */
import type { FieldRules } from '../agreement/field-rules';
import type { Relation } from '../agreement/method';

/** A change is looked for among this many runs, and as many again make up what is usual. */
export const WINDOW = 50;

/** How often each answer was given, and each value of a field of JSON or of a tool call. */
export interface AnswerCounts {
  total: number;
  /** The keys are made by `countKey`. */
  counts: Record<string, number>;
}

/** Answers that say the same, known by the first of them. */
export interface AnswerGroup {
  id: string;
  text: string;
  label: string;
  /** How many answers were found to say the same. */
  matches: number;
  /** How many answers were added to its counts only because they could not be told from it. */
  doubted: number;
  /** The ids of the groups that it could not be told from. */
  doubts: string[];
}

export interface CountedRun extends AnswerCounts {
  round: number;
  episode: number;
}

/** Fading sums over the pairs of one run and the next. */
export interface Clumping {
  pairs: number;
  /** The sum of the chances that two answers of the later run agree. */
  within: number;
  /** The sum of the chances that an answer of one run agrees with an answer of the other. */
  across: number;
  /** The number of answers in the last run. */
  answers: number;
}

export interface PromptHistory {
  key: string;
  title: string;
  /** A digest of the field rules by which its answers were grouped. */
  rules: string;
  baselineId?: string;
  groups: AnswerGroup[];
  /** The first runs, taken together. They stay, so that a slow change shows too. */
  usual: AnswerCounts & { runs: number };
  /** The latest runs, oldest first. While its answers are changed, only those since the change. */
  recent: CountedRun[];
  /** The latest runs that the meaning model grouped. A chart reads them, since it cannot redo that. */
  byMeaning?: (AnswerCounts & { episode: number })[];
  clumping?: Clumping;
  /** The last round in which its answers were counted. */
  lastRound: number;
  lastEpisode: number;
  /** Whether most of its last answers could not be compared with the earlier ones. */
  isUnassessed?: boolean;
  /** The episode since which its answers are changed. */
  changedSince?: number;
}

/** A round is a stretch of episodes in which no prompt recurs, such as one run of a suite. */
export interface Round {
  number: number;
  firstEpisode: number;
}

export interface ChangeState {
  /** The latest rounds, oldest first. */
  rounds: Round[];
  /** The prompt that was asked longest ago comes first. */
  prompts: PromptHistory[];
}

/** The usable answers that one prompt got in one run. */
export interface Observation {
  /** Tells the prompts of a series apart. */
  key: string;
  /** What a sentence about a change calls the prompt. */
  title: string;
  prompt: string;
  fields?: FieldRules;
  answers: readonly string[];
  baseline?: { id: string; answers: readonly string[] };
  /** What the meaning model found for a group's text and an answer that `answer` cannot compare. */
  relate?: (one: string, other: string) => Relation | undefined;
}

/** The key of a count. Whole answers have the field '', and their group's id as the value. */
export function countKey(field: string, value: string): string {
  return `${field}\n${value}`;
}

export function splitKey(key: string): [field: string, value: string] {
  const end = key.indexOf('\n');
  return [key.slice(0, end), key.slice(end + 1)];
}

export function sumOf(parts: readonly AnswerCounts[]): AnswerCounts {
  const sum: AnswerCounts = { total: 0, counts: {} };
  for (const { total, counts } of parts) {
    sum.total += total;
    for (const key in counts) sum.counts[key] = (sum.counts[key] ?? 0) + counts[key]!;
  }
  return sum;
}

/** Moves the first `count` recent runs into what is usual, or forgets them once that is full. */
export function retire(history: PromptHistory, count: number): void {
  const { usual, recent } = history;
  const taken = recent.splice(0, count).slice(0, Math.max(0, WINDOW - usual.runs));
  if (taken.length > 0)
    history.usual = { ...sumOf([usual, ...taken]), runs: usual.runs + taken.length };
}
