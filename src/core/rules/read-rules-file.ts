import { z } from 'zod';
import { Refusal } from '../formats/refusal';
import { findJsonFault } from '../formats/text/json-fault';
import { formatList, shorten } from '../text';
import { nearest } from './language/nearest';
import { parseSpan } from './language/span';
import { spellSpan } from './language/typed-span';
import {
  checkRule,
  EXPRESSION_FIELDS,
  type Rule,
  type RuleProblem,
  type WrittenSpan,
} from './rule';
import { RULE_FIELDS, RULES_FORMAT, RULES_VERSION } from './rules-file';

// Each schema's error is the end of a sentence. `parse` puts the place before it.
function expecting(wanted: string): z.core.$ZodErrorMap {
  return ({ input, path = [] }) =>
    input === undefined
      ? ` needs "${String(path[0])}".`
      : `, "${String(path[0])}": Expected ${wanted}, but found ${shorten(JSON.stringify(input), 40)}.`;
}

function withFields(known: readonly string[]): z.core.$ZodErrorMap {
  return (issue) => {
    if (issue.code !== 'unrecognized_keys') return ' must be an object with "name" and "when".';
    const [unknown = ''] = issue.keys;
    const meant = nearest(unknown, known);
    const advice = meant ? `Did you mean "${meant}"?` : `The fields are ${formatList(known)}.`;
    return ` has an unknown field, "${shorten(unknown, 40)}". ${advice}`;
  };
}

/** A span in words or in weeks is respelt, so that an export of the rule opens in every release. */
function inReleasedSpelling(written: WrittenSpan): WrittenSpan {
  if (typeof written === 'number' || (parseSpan(written) && !written.includes('w'))) return written;
  return spellSpan(written) ?? written;
}

const text = z.string({ error: expecting('text in quotes') });
const span = z
  .union([z.string(), z.number()], {
    error: expecting('a number of episodes or a time such as "5m"'),
  })
  .transform(inReleasedSpelling);
const aboutNames = { error: expecting('a list of names, such as ["a", "b"]') };
const names = z.array(z.string(aboutNames), aboutNames);

const ruleSchema = z.strictObject(
  {
    name: text,
    when: text,
    for: span.optional(),
    keepFiringFor: span.optional(),
    clearWhen: text.optional(),
    severity: z.enum(['warn', 'critical'], { error: expecting('"warn" or "critical"') }).optional(),
    criticalWhen: text.optional(),
    cooldown: span.optional(),
    series: names.optional(),
    message: text.optional(),
    channels: names.optional(),
    enabled: z.boolean({ error: expecting('true or false') }).optional(),
    snoozedUntil: text.optional(),
    validUntil: text.optional(),
    triggerLimit: z.number({ error: expecting('a number') }).optional(),
  } satisfies Record<keyof Rule, z.ZodType>,
  { error: withFields(RULE_FIELDS) },
);

const headSchema = z.object({ format: z.literal(RULES_FORMAT), version: z.number().catch(0) });
const fileSchema = z.strictObject(
  {
    format: z.string(),
    version: z.literal(RULES_VERSION, { error: ` needs "version": ${RULES_VERSION}.` }),
    rules: z.array(z.unknown(), { error: ' needs a list called "rules".' }),
  },
  { error: withFields(['format', 'version', 'rules']) },
);
const namedSchema = z.object({ name: z.string() });

function parse<Value>(schema: z.ZodType<Value>, value: unknown, place: string): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  // A misspelt field is also a missing one, and the misspelling is the more useful to hear of.
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0]!;
  throw new Refusal(place + issue.message);
}

function entriesIn(json: string): unknown[] {
  const fault = findJsonFault(json);
  if (fault) throw new Refusal(`The rules file is not valid JSON. ${fault.message}`);
  const file: unknown = JSON.parse(json);
  const head = headSchema.safeParse(file).data;
  if (!head) {
    throw new Refusal(
      `This is not a rules file, which has the form {"format": "${RULES_FORMAT}", "version": ${RULES_VERSION}, "rules": […]}.`,
    );
  }
  if (head.version > RULES_VERSION) {
    throw new Refusal(
      `This rules file is version ${head.version}, from a newer Waver; this one reads version ${RULES_VERSION}. Update Waver.`,
    );
  }
  return parse(fileSchema, file, 'The rules file').rules;
}

function placeOfRule(entry: unknown, index: number): string {
  const name = namedSchema.safeParse(entry).data?.name;
  return name ? `Rule ${index + 1} ("${shorten(name, 60)}")` : `Rule ${index + 1}`;
}

export function describeRuleProblem({ field, from, message }: RuleProblem, place: string): string {
  const isExpression = EXPRESSION_FIELDS.some((each) => each === field);
  return `${place}, "${field}"${isExpression ? `, character ${from + 1}` : ''}: ${message}`;
}

/** Returns all of the file's rules, or none of them and the reason. */
export function readRulesFile(
  json: string,
): { ok: true; rules: Rule[]; warnings: string[] } | { ok: false; message: string } {
  const warnings: string[] = [];
  const numbers = new Map<string, number>();
  try {
    const rules = entriesIn(json.replace(/^\uFEFF/, '')).map((entry, index) => {
      const place = placeOfRule(entry, index);
      const rule = parse(ruleSchema, entry, place);
      for (const problem of checkRule(rule)) {
        if (problem.severity === 'error') throw new Refusal(describeRuleProblem(problem, place));
        warnings.push(describeRuleProblem(problem, place));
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
