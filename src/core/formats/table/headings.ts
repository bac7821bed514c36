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

const ZONE = String.raw`(?:UTC|GMT|Z)|(?:UTC|GMT)? ?[+\-−]\d[\d:]*|[A-Z][a-z]+(?:/[A-Z][\w+\-]+)+|US/\w+|[A-Z]{2,4}T|[Ll]ocal(?: time)?|utc`;
const ZONED = new RegExp(String.raw`^(.{1,20}?)(?: ?[([](${ZONE})[)\]]|[ _](UTC|utc|GMT))$`);

/** Splits a heading such as `Time (Europe/Paris)` into its name and its zone, if it has one. */
export function splitZone(heading: string): { name: string; zone?: string } {
  const [, name = heading, inBrackets, bare] = ZONED.exec(heading.trim()) ?? [];
  return { name, zone: (inBrackets ?? bare)?.replace('−', '-').replace(/ (?=[+-])/, '') };
}

/** Returns a heading in lower case, with underscores for its spaces. A time's zone is left off. */
export function keyOf(heading: string): string {
  const spell = (text: string): string => text.trim().toLowerCase().replace(/\s+/g, '_');
  const unzoned = spell(splitZone(heading).name);
  return TIME_HEADINGS.includes(unzoned) ? unzoned : spell(heading);
}

export function fieldOfHeading(key: string): FieldName | undefined {
  return FIELD_BY_HEADING.get(key.replaceAll('-', '_'));
}

export function namesCi(heading: unknown): boolean {
  return typeof heading === 'string' && fieldOfHeading(keyOf(heading)) === 'ci_out';
}

/** `Latency MS` is `latency_ms`, but a name that a program wrote, such as `latencyMs`, stays. */
export function metricName(heading: string): string {
  return (/^[a-z]\S*$/.test(heading) ? heading : keyOf(heading)).normalize();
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
