import { FIELD_NAMES, FIELDS, type FieldName } from '../../episodes/fields';

/** In order of preference, where a row has several. */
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

/** A heading without its letter case and spaces. */
export function keyOf(heading: string): string {
  return heading.trim().toLowerCase().replace(/\s+/g, '_');
}

export function fieldOfHeading(key: string): FieldName | undefined {
  return FIELD_BY_HEADING.get(key.replaceAll('-', '_'));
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

// Apostrophes count too, so that text which starts with one comes back unchanged.
const FORMULA = /^'*(\s*[=+\-@]|[\t\r])/;

export function defuse(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function undoDefuse(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}
