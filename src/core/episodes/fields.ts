import { WORDS } from './words';

/** CI and EMA are stored as whole steps from 0 to this. */
export const FULL_SCALE = 65535;

/** The metric that holds the share of an episode's answers that were right. */
export const CORRECT = 'correct';

export type FieldKind = 'score' | 'level' | 'flag' | 'count';

export interface Field {
  kind: FieldKind;
  /** The name in rules, also accepted as a column heading. */
  short: string;
  label: string;
  /** CI-1T's word for it, where the label has a plainer one. Exports and a rule's automatic name use it. */
  term?: string;
  highest: number;
}

// The largest whole number that a Float32 column holds along with all below it.
const HIGHEST_COUNT = 2 ** 24;

/** An episode's own fields under their CI-1T names, in the order in which they are written. */
export const FIELDS = {
  ci_out: { kind: 'score', short: 'ci', label: WORDS.ci, term: 'CI', highest: FULL_SCALE },
  ci_ema_out: { kind: 'score', short: 'ema', label: WORDS.ema, term: 'EMA', highest: FULL_SCALE },
  al_out: { kind: 'level', short: 'al', label: WORDS.al, term: 'AL', highest: 4 },
  warn: { kind: 'flag', short: 'warn', label: WORDS.warn, term: 'Warning', highest: 1 },
  fault: { kind: 'flag', short: 'fault', label: WORDS.fault, term: 'Fault', highest: 1 },
  fault_code: {
    kind: 'count',
    short: 'fault_code',
    label: WORDS.faultCode,
    term: 'Fault code',
    highest: HIGHEST_COUNT,
  },
  ghost_suspect: {
    kind: 'flag',
    short: 'ghost_suspect',
    label: WORDS.suspect,
    term: 'Ghost suspect',
    highest: 1,
  },
  ghost_confirmed: { kind: 'flag', short: 'ghost', label: WORDS.ghost, term: 'Ghost', highest: 1 },
  ghost_suspect_streak: {
    kind: 'count',
    short: 'ghost_streak',
    label: WORDS.streak,
    term: 'Ghost streak',
    highest: HIGHEST_COUNT,
  },
} as const satisfies Record<string, Field>;

export type FieldName = keyof typeof FIELDS;

export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];

/** The column of times, in milliseconds since 1970. */
export const TIME = 'time';

/** The metric that is 1 while a series' answers are changed, and else 0. */
export const ANSWERS_CHANGED = 'answers_changed';

export function isField(name: string): name is FieldName {
  return Object.hasOwn(FIELDS, name);
}

export function isMetric(name: string): boolean {
  return name !== TIME && !isField(name);
}

export function isScore(name: string): boolean {
  return isField(name) && FIELDS[name].kind === 'score';
}

/** Time first, then the fields in their usual order, then metrics as given. */
export function inWritingOrder(names: Iterable<string>): string[] {
  const present = new Set(names);
  return [
    ...[TIME, ...FIELD_NAMES].filter((name) => present.has(name)),
    ...[...present].filter(isMetric),
  ];
}
