import type { Reply } from '../agreement/chat-message';
import type { FieldRules } from '../agreement/field-rules';
import type { ScoringRequest } from '../agreement/method';
import type { OfflineMethodId } from '../agreement/methods';
import type { PairScores } from '../agreement/pairs';
import type { Episodes } from '../episodes/columns';
import type { FieldName } from '../episodes/fields';
import type { Expected } from '../probes/expected';
import type { ChatMessage } from '../probes/request';
import type { Task } from '../task';
import type { RunNotes } from './cells/run-notes';

/** A source is bytes that can be read more than once, a slice at a time. */
export interface Source {
  size: number;
  slices: () => AsyncIterable<Uint8Array>;
}

/** The choices that the user made. Whatever is absent is guessed, or asked for if it cannot be. */
export interface ImportChoices {
  as?: 'predictions' | 'disagreement' | 'values';
  scale?: 'q16' | 'fraction' | 'percent';
  /** How recorded answers are compared. */
  method?: OfflineMethodId;
  /** Answers that were logged one a record are grouped within each day, in `zone`, or each run. */
  split?: 'day' | 'run';
  /** The path to the numbers or the records in JSON. */
  jsonPath?: string;
  /** These are paths inside a record. If any is given, they overrule the format that Waver sees. */
  promptField?: string;
  answerField?: string;
  valueField?: string;
  modelField?: string;
  timeField?: string;
  errorField?: string;
  expectedField?: string;
  dateOrder?: 'dmy' | 'mdy';
  /** The decimal mark settles numbers such as 1,234, which can be read either way. */
  decimalMark?: 'point' | 'comma';
  /** The zone of times that are written without one, as an IANA name or an offset. */
  zone?: string;
  skipBadRows?: boolean;
  /** The number of scores that make one episode, from 2 to 8. */
  runLength?: number;
  /** The weight of the newest CI in an EMA that Waver computes. */
  emaWeight?: number;
  /** A series without times gets them from this first time, as text, and the step that follows. */
  start?: string;
  stepSeconds?: number;
}

/** A guess is something that was decided for the user, with the choice that overrides it. */
export interface Guess {
  choice: keyof ImportChoices;
  /** The guess in words, such as "CI was read as fractions from 0 to 1". */
  description: string;
}

/** A warning or a refusal. The app shows a control for `choice`; the command names its flag. */
export interface Remark {
  message: string;
  choice?: keyof ImportChoices;
  /** The line of the input that the message is about, counted from 1. The app offers to go there. */
  line?: number;
  /** Which of several inputs the line is in, counted from 0. */
  input?: number;
  /** It is there if pointing at the fields of the records may settle the matter. */
  pointing?: PointingOffer;
}

export interface PointingOffer {
  /** The fields that were seen, as a list in words. */
  fields: string;
  suggested: ImportChoices;
}

/** What a model said to one prompt. Blank answers keep their place. */
export interface RecordedAnswers extends RunNotes {
  prompt: string;
  /** The log did not tell what was asked, so no other row is known to have asked the same. */
  hasNoPrompt?: true;
  /** The conversation, if the row gave one. */
  messages?: ChatMessage[];
  /** A response is text, unless it has tool calls or a refusal. */
  responses: (string | Reply)[];
  expected?: Expected;
  fields?: FieldRules;
  /** The scores of the method `meaning`. They are kept, since its model may be removed. */
  pairs?: PairScores;
  /** Whether the input had a column `answers_changed` of its own, which Waver leaves alone. */
  hasOwnMetric?: true;
}

/** Scores by the method `meaning`, whose model the core cannot load. */
export type MeaningScorer = (request: ScoringRequest, task: Task) => Promise<PairScores>;

export interface ReadSeries {
  /** The name of the series, or `default` if the input gave it none. */
  name: string;
  episodes: Episodes;
  /** The fields that Waver computed rather than read. */
  computed: FieldName[];
  /** The answers that the episodes were scored from, one row for each episode and in their order. */
  answers?: { method: OfflineMethodId; rows: RecordedAnswers[] };
}

export interface Reading {
  /** What was recognised, such as "CSV, separated by semicolons". */
  format: string;
  series: ReadSeries[];
  /** The unit in which each metric was read. It is absent if no cell had one. */
  units?: ReadonlyMap<string, string>;
  /** The time of each series' latest answer. An episode of grouped answers has only its earliest. */
  lastAnswered?: ReadonlyMap<string, number>;
  guesses: Guess[];
  warnings: Remark[];
  skippedRows: number;
}

export type ReadOutcome = { ok: true; reading: Reading } | { ok: false; refusal: Remark };
