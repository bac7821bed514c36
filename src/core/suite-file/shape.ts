/** The keys that a suite file may have, and the types of their values. */
import { z } from 'zod';
import { METHOD_IDS } from '../agreement/methods';
import { isJsonMap, type Json, type JsonMap } from '../json';
import { PRESET_IDS } from '../probes/presets';
import { nearest } from '../rules/language/nearest';
import { formatList } from '../text';
import { Misfit, type Path } from './place';

const CREDENTIAL = /^(.*api[-_ ]?key|key|(api|auth|access|bearer)?[-_]?token|secret|password)$/i;
const HEADERS = /headers?$|^auth(orization)?$/i;

export const KEY_IN_FILE =
  'A suite file must not hold a key. Remove it, and name its environment variable instead, as in "keyEnv": "MY_KEY". If the file was shared, replace the key.';

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'string') return 'text';
  if (typeof value === 'number') return 'a number';
  return isJsonMap(value) ? 'an object' : typeof value === 'boolean' ? String(value) : 'nothing';
}

/** The message names only the kind of what it found, since that may be a key in the wrong place. */
function expecting(wanted: string): { error: z.core.$ZodErrorMap } {
  return {
    error: ({ input }) =>
      input === undefined
        ? `This is missing. Give ${wanted}.`
        : `Expected ${wanted}, but found ${kindOf(input)}.`,
  };
}

function unknownKey(key: string, known: string[]): string {
  if (CREDENTIAL.test(key)) return KEY_IN_FILE;
  if (HEADERS.test(key))
    return 'A suite file holds no headers, since they may be secret. Name the variable of the key under "keyEnv".';
  if (/\s\S+\s/.test(key)) return 'This is no known key. Put quotes around text that holds ": ".';
  if (!known.includes('samples') && Object.hasOwn(SETTINGS, key))
    return 'This belongs under "settings", of the suite or of a model.';
  const meant = nearest(key, known);
  const advice = meant ? `Did you mean "${meant}"?` : `The keys here are ${formatList(known)}.`;
  return `This key is unknown. ${advice}`;
}

function objectOf<Shape extends z.ZodRawShape>(
  shape: Shape,
  wanted: string,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? unknownKey(issue.keys[0]!, Object.keys(shape))
        : expecting(wanted).error(issue),
  });
}

function oneOf<Name extends string>(names: Name[]): z.ZodType<Name> {
  return z.enum(names, { error: `Use one of ${names.join(', ')}.` });
}

const text = z.string(expecting('text')).nullish();
const number = z.number(expecting('a number')).nullish();
/** The parts of a request are checked by the code that reads them wherever they are typed. */
const part = z.custom<Json>().optional();
const PARTS = { tools: part, tool_choice: part, response_format: part, fields: part };

const SETTINGS = {
  samples: number,
  temperature: number,
  maxTokens: number,
  seed: number,
  system: text,
  method: oneOf(METHOD_IDS).nullish(),
  ...PARTS,
};
const settings = objectOf(SETTINGS, 'an object of settings').nullish();

const ENDPOINT = {
  baseUrl: z.string(expecting('an address such as "http://localhost:11434/v1"')),
  model: z.string(expecting("the model's name on its server")),
  keyEnv: text,
  preset: oneOf(PRESET_IDS).nullish(),
  extraBody: z.custom<JsonMap>(isJsonMap, expecting('an object')).nullish(),
};
const AN_ENDPOINT = 'an object with "baseUrl" and "model"';
const endpoint = objectOf(ENDPOINT, AN_ENDPOINT);
const model = objectOf({ name: text, ...ENDPOINT, settings }, AN_ENDPOINT);

const prompt = z.preprocess(
  (written) => (typeof written === 'string' ? { prompt: written } : written),
  objectOf(
    { prompt: text, messages: part, expected: part, rewordings: part, ...PARTS },
    'text, or an object with "prompt" or "messages"',
  ),
);

const file = objectOf(
  {
    format: text,
    version: number,
    name: text,
    models: z.array(model, expecting('a list of models')).nullish(),
    scorer: endpoint.nullish(),
    settings,
    prompts: z.array(prompt, expecting('a list of prompts')),
  },
  'an object',
);

export type WrittenFile = z.infer<typeof file>;
export type WrittenSettings = z.infer<typeof settings>;
export type WrittenEndpoint = z.infer<typeof endpoint>;

export function checkShape(value: Json): WrittenFile {
  const { data, error } = file.safeParse(value);
  if (!error) return data;
  // A misspelt key is also a missing one, and the misspelling is the more useful to hear of.
  const unknown = error.issues.find((issue) => issue.code === 'unrecognized_keys');
  const { path, message } = unknown ?? error.issues[0]!;
  throw new Misfit([...(path as Path), ...(unknown?.keys.slice(0, 1) ?? [])], message);
}
