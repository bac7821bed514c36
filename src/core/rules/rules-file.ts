import { formatList, shorten } from '../text';
import { jsonFault } from '../formats/text/json-fault';
import { nearest } from './language/nearest';
import { checkRule, EXPRESSION_FIELDS, type Rule, type RuleProblem } from './rule';

const FORMAT = 'waver-rules';
const VERSION = 1;

interface Shape {
  wanted: string;
  fits: (value: unknown) => boolean;
}

const isText = (value: unknown): value is string => typeof value === 'string';
const TEXT: Shape = { wanted: 'text in quotes', fits: isText };
const SPAN: Shape = {
  wanted: 'a number of episodes or a time such as "5m"',
  fits: (value) => isText(value) || typeof value === 'number',
};
const NAMES: Shape = {
  wanted: 'a list of names, such as ["a", "b"]',
  fits: (value) => Array.isArray(value) && value.every(isText),
};

/** In the order in which they are written. */
const SHAPES: Record<keyof Rule, Shape> = {
  name: TEXT,
  when: TEXT,
  for: SPAN,
  keepFiringFor: SPAN,
  clearWhen: TEXT,
  severity: {
    wanted: '"warn" or "critical"',
    fits: (value) => value === 'warn' || value === 'critical',
  },
  criticalWhen: TEXT,
  cooldown: SPAN,
  series: NAMES,
  message: TEXT,
  channels: NAMES,
  enabled: { wanted: 'true or false', fits: (value) => typeof value === 'boolean' },
  snoozedUntil: TEXT,
  validUntil: TEXT,
  triggerLimit: { wanted: 'a number', fits: (value) => typeof value === 'number' },
};
const RULE_FIELDS = Object.keys(SHAPES) as (keyof Rule)[];

class Refusal extends Error {}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function refuseUnknownFields(record: object, known: string[], place: string): void {
  const unknown = Object.keys(record).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  const meant = nearest(unknown, known);
  const advice = meant ? `Did you mean "${meant}"?` : `The fields are ${formatList(known)}.`;
  throw new Refusal(`${place} has an unknown field, "${shorten(unknown, 40)}". ${advice}`);
}

function entriesIn(text: string): unknown[] {
  const fault = jsonFault(text);
  if (fault) throw new Refusal(`The rules file is not valid JSON. ${fault}`);
  const file: unknown = JSON.parse(text);
  if (!isRecord(file) || file.format !== FORMAT) {
    throw new Refusal(
      `This is not a rules file, which has the form {"format": "${FORMAT}", "version": ${VERSION}, "rules": […]}.`,
    );
  }
  if (typeof file.version === 'number' && file.version > VERSION) {
    throw new Refusal(
      `This rules file is version ${file.version}, from a newer Waver; this one reads version ${VERSION}. Update Waver.`,
    );
  }
  refuseUnknownFields(file, ['format', 'version', 'rules'], 'The rules file');
  if (file.version !== VERSION) throw new Refusal(`The rules file needs "version": ${VERSION}.`);
  if (!Array.isArray(file.rules)) throw new Refusal('The rules file needs a list called "rules".');
  return file.rules;
}

function placeOf(entry: unknown, index: number): string {
  const name = isRecord(entry) && isText(entry.name) ? shorten(entry.name, 60) : '';
  return name ? `Rule ${index + 1} ("${name}")` : `Rule ${index + 1}`;
}

function ruleFrom(entry: unknown, place: string): Rule {
  if (!isRecord(entry)) throw new Refusal(`${place} must be an object with "name" and "when".`);
  refuseUnknownFields(entry, RULE_FIELDS, place);
  for (const field of RULE_FIELDS) {
    const [value, { wanted, fits }] = [entry[field], SHAPES[field]];
    if (value === undefined) {
      if (field === 'name' || field === 'when') throw new Refusal(`${place} needs "${field}".`);
    } else if (!fits(value)) {
      const found = shorten(JSON.stringify(value), 40);
      throw new Refusal(`${place}, "${field}": Expected ${wanted}, but found ${found}.`);
    }
  }
  return entry as unknown as Rule;
}

function sentenceFor({ field, from, message }: RuleProblem, place: string): string {
  const position = EXPRESSION_FIELDS.some((each) => each === field)
    ? `, character ${from + 1}`
    : '';
  return `${place}, "${field}"${position}: ${message}`;
}

/** All of the file's rules, or none and the reason. */
export function readRulesFile(
  text: string,
): { ok: true; rules: Rule[]; warnings: string[] } | { ok: false; message: string } {
  const warnings: string[] = [];
  const numbers = new Map<string, number>();
  try {
    const rules = entriesIn(text.replace(/^\uFEFF/, '')).map((entry, index) => {
      const place = placeOf(entry, index);
      const rule = ruleFrom(entry, place);
      for (const problem of checkRule(rule)) {
        if (problem.severity === 'error') throw new Refusal(sentenceFor(problem, place));
        warnings.push(sentenceFor(problem, place));
      }
      const twin = numbers.get(rule.name.trim());
      if (twin)
        throw new Refusal(`${place} has the same name as rule ${twin}. Rename one of them.`);
      numbers.set(rule.name.trim(), index + 1);
      return rule;
    });
    return { ok: true, rules, warnings };
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, message: error.message };
    throw error;
  }
}

export function writeRulesFile(rules: readonly Rule[]): string {
  // The list picks the fields and sets their order.
  const fields = ['format', 'version', 'rules', ...RULE_FIELDS];
  return `${JSON.stringify({ format: FORMAT, version: VERSION, rules }, fields, 2)}\n`;
}
