import type { LocalMethodId } from '../agreement/methods';
import type { Episodes } from '../episodes/columns';
import type { FieldName } from '../episodes/fields';

/** Bytes that can be read more than once, a slice at a time. */
export interface Source {
  size: number;
  slices: () => AsyncIterable<Uint8Array>;
}

/** What the user decided. Whatever is absent is guessed, or asked for if it cannot be. */
export interface ImportChoices {
  as?: 'predictions' | 'disagreement' | 'values';
  scale?: 'q16' | 'fraction' | 'percent';
  /** How recorded answers are compared. */
  method?: LocalMethodId;
  jsonPath?: string;
  dateOrder?: 'dmy' | 'mdy';
  /** Settles numbers such as 1,234, which can be read either way. */
  decimalMark?: 'point' | 'comma';
  /** An IANA name or an offset, for times written without one. */
  zone?: string;
  skipBadRows?: boolean;
  /** Scores to an episode, 2 to 8. */
  runLength?: number;
  /** The weight of the newest CI in an EMA that Waver computes. */
  emaWeight?: number;
  /** Times for series that have none: the first, as text, and the seconds between episodes. */
  start?: string;
  stepSeconds?: number;
}

/** Something that was decided for the user, and the choice that overrides it. */
export interface Guess {
  choice: keyof ImportChoices;
  /** Such as "CI was read as fractions from 0 to 1". */
  description: string;
}

/** A warning or a refusal. The app shows a control for `choice`; the command names its flag. */
export interface Remark {
  message: string;
  choice?: keyof ImportChoices;
}

/** What a model said to one prompt. Blank answers keep their place. */
export interface RecordedAnswers {
  prompt: string;
  responses: string[];
  expected?: string;
}

export interface ReadSeries {
  /** `default` if the input gave it no name. */
  name: string;
  episodes: Episodes;
  /** The fields that Waver computed rather than read. */
  computed: FieldName[];
  /** What the episodes were scored from: a row for each, in their order. */
  answers?: { method: LocalMethodId; rows: RecordedAnswers[] };
}

export interface Reading {
  /** What was recognised, such as "CSV, separated by semicolons". */
  format: string;
  series: ReadSeries[];
  guesses: Guess[];
  warnings: Remark[];
  skippedRows: number;
}

export type ReadOutcome = { ok: true; reading: Reading } | { ok: false; refusal: Remark };
