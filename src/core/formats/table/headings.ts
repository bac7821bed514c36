import { FIELD_NAMES, FIELDS, type FieldName } from '../../episodes/fields';

/** Where a row has several of these headings, the first in the list is used. */
export const SERIES_HEADINGS = ['series', 'node_name', 'node', 'model', 'agent', 'node_id'];
export const TIME_HEADINGS = [
  'time',
  'timestamp',
  'datetime',
  'date_time',
  'date',
  'ts',
  'created_at',
];

const FIELD_BY_HEADING = new Map<string, FieldName>(
  FIELD_NAMES.flatMap((name) =>
    [name, FIELDS[name].short, name.replaceAll('_', '')].map((key) => [key, name] as const),
  ),
);

/** Returns a heading in lower case, with underscores for its spaces. */
export function keyOf(heading: string): string {
  return heading.trim().toLowerCase().replace(/\s+/g, '_');
}

export function fieldOfHeading(key: string): FieldName | undefined {
  return FIELD_BY_HEADING.get(key.replaceAll('-', '_'));
}

export function namesCi(heading: unknown): boolean {
  return typeof heading === 'string' && fieldOfHeading(keyOf(heading)) === 'ci_out';
}

/** `Latency MS` is `latency_ms`, but a name that a program wrote, such as `latencyMs`, stays. */
export function metricName(heading: string): string {
  return /^[a-z]\S*$/.test(heading) ? heading : keyOf(heading);
}

/** How strongly a cell suggests that its row is the header. */
export function headingWeight(cell: string): number {
  const key = keyOf(cell);
  if (fieldOfHeading(key) || TIME_HEADINGS.includes(key) || key === 'value' || key === 'episode')
    return 2;
  return Number(SERIES_HEADINGS.includes(key));
}

// A spreadsheet runs text that starts like this as a formula, so an export puts an apostrophe first.
// Text that already has apostrophes there gets one more, so that it imports unchanged.
const FORMULA = /^'*(\s*[=+\-@]|[\t\r])/;

export function defuse(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function undoDefuse(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}
