import { endpointMethod } from '../agreement/methods';
import { Refusal } from '../formats/refusal';
import { isJsonMap, type Json } from '../json';
import { holdsKey } from '../probes/credentials';
import { checkBaseUrl, checkExtraBody, type Checked } from '../probes/endpoint';
import { promptIn } from '../probes/input/prompt-list';
import { PART_NAMES, readPart, WRITTEN_NAMES, type Parts } from '../probes/input/request-parts';
import { DEFAULT_SETTINGS, settingsProblems, type ProbeSettings } from '../probes/settings';
import {
  settingsOfColumn,
  sizeProblem,
  suiteProblem,
  type Suite,
  type SuitePrompt,
} from '../probes/suite';
import { RULES_FORMAT } from '../rules/rules-file';
import { freeName } from '../text';
import { readDocument } from './document';
import { Misfit, refusalAt, type Path } from './place';
import { presetOf } from './preset-of';
import { checkShape, KEY_IN_FILE } from './shape';
import type { WrittenEndpoint, WrittenFile, WrittenSettings } from './shape';
import { SUITE_FORMAT, SUITE_VERSION } from './types';
import type { FileEndpoint, FileModel, SuiteFile } from './types';

type Settings = Suite['settings'];

const MOST_MODELS = 50;
const VARIABLE = /^[a-z_]\w*$/i;
// People name a variable in words, while a key has a long run of letters and digits.
const RANDOM_RUN = /(?=[a-z]*\d)[a-z\d]{20,}/i;

function refuse(path: Path, problem: string): never {
  throw new Misfit(path, problem);
}

function checked<Value>(path: Path, outcome: Checked<Value>): Value {
  return outcome.ok ? outcome.value : refuse(path, outcome.error);
}

/** The version is read first, since a newer file may well have keys that this Waver lacks. */
function checkHead(value: Json): void {
  const { format = SUITE_FORMAT, version = SUITE_VERSION } = isJsonMap(value) ? value : {};
  if (format === RULES_FORMAT)
    throw new Refusal(
      'This is a rules file, not a suite. It belongs on the Rules screen, or with --rules.',
    );
  if (!isJsonMap(value) || format !== SUITE_FORMAT) {
    refuse(
      isJsonMap(value) ? ['format'] : [],
      `This is not a suite file, which has the form {"format": "${SUITE_FORMAT}", "version": ${SUITE_VERSION}, "models": […], "prompts": […]}.`,
    );
  }
  if (version === SUITE_VERSION) return;
  refuse(
    ['version'],
    typeof version === 'number' && version > SUITE_VERSION
      ? `This suite file is version ${version}, from a newer Waver; this one reads version ${SUITE_VERSION}. Update Waver.`
      : `The version must be the number ${SUITE_VERSION}.`,
  );
}

/** Unlike a list of prompts, a suite file has no columns of notes, so every part must be valid. */
function partsOf(written: object, path: Path): Parts {
  const entries = PART_NAMES.flatMap((name) => {
    const key = WRITTEN_NAMES[name];
    const part = checked([...path, key], readPart(name, Reflect.get(written, key)));
    return part ? [[name, part]] : [];
  });
  return Object.fromEntries(entries) as Parts;
}

/** Under a suite that has tools, `tools: []` must be kept, to say that they are not inherited. */
function noTools({ tools }: { tools?: Json }, inherited: readonly Parts[]): Parts {
  const isEmpty = Array.isArray(tools) && tools.length === 0;
  return isEmpty && inherited.some((each) => each.tools?.length) ? { tools: [] } : {};
}

function settingsOf(written: WrittenSettings, path: Path): Partial<Settings> {
  const { tools, tool_choice, response_format, fields, ...plain } = written ?? {};
  const given = Object.entries(plain).filter(([, value]) => value !== null);
  const own: Partial<Settings> = Object.fromEntries(given);
  const problems = settingsProblems({ ...DEFAULT_SETTINGS, ...own });
  for (const [name] of given) {
    const problem = problems[name as keyof ProbeSettings];
    if (problem) refuse([...path, name], problem);
  }
  return { ...own, ...partsOf(written ?? {}, path) };
}

function endpointOf(written: WrittenEndpoint, path: Path): FileEndpoint {
  const at = (key: string): Path => [...path, key];
  for (const [key, value] of Object.entries(written))
    if (key !== 'settings' && holdsKey(JSON.stringify(value))) refuse(at(key), KEY_IN_FILE);
  const keyEnv = written.keyEnv?.trim();
  if (keyEnv && (!VARIABLE.test(keyEnv) || RANDOM_RUN.test(keyEnv))) {
    refuse(
      at('keyEnv'),
      'This must be the name of an environment variable, such as MY_KEY, without "$". It must never be the key itself.',
    );
  }
  if (/\$\{|\{\{/.test(written.baseUrl))
    refuse(at('baseUrl'), 'Variables are not filled in here. Write the address out.');
  const address = checkBaseUrl(written.baseUrl);
  if (!address.ok && address.error.includes('holds a key')) refuse(at('baseUrl'), KEY_IN_FILE);
  const baseUrl = checked(at('baseUrl'), address);
  return {
    baseUrl,
    model: written.model.trim() || refuse(at('model'), "Give the model's name on its server."),
    preset: written.preset ?? presetOf(baseUrl),
    extraBody: checked(at('extraBody'), checkExtraBody(JSON.stringify(written.extraBody ?? {}))),
    ...(keyEnv && { keyEnv }),
  };
}

function modelsOf(all: NonNullable<WrittenFile['models']>, shared: Settings): FileModel[] {
  if (all.length > MOST_MODELS)
    refuse(['models'], `A suite file holds at most ${MOST_MODELS} models. Split it into several.`);
  const given = all.map(({ name }) => name?.trim() ?? '');
  const taken = new Set(given);
  return all.map((written, index) => {
    const path = ['models', index];
    const endpoint = endpointOf(written, path);
    const twin = given.indexOf(given[index]!);
    if (given[index] && twin < index)
      refuse([...path, 'name'], `This is also the name of models[${twin}]. Rename one of them.`);
    const name = given[index] || freeName(endpoint.model, taken);
    taken.add(name);
    const settings = settingsOf(written.settings, [...path, 'settings']);
    return {
      name,
      ...endpoint,
      settings: { ...settings, ...noTools(written.settings ?? {}, [shared]) },
    };
  });
}

function promptsOf(all: WrittenFile['prompts'], inherited: readonly Parts[]): SuitePrompt[] {
  return all.map((written, index) => {
    const path = ['prompts', index];
    partsOf(written, path);
    try {
      return { ...promptIn(written, `prompt ${index + 1}`), ...noTools(written, inherited) };
    } catch (error) {
      throw error instanceof Refusal ? new Misfit(path, error.message) : error;
    }
  });
}

/** Checks the prompts under the settings of the suite, or of the model, that `path` leads to. */
function checkTogether(file: SuiteFile, own: Partial<Settings>, path: Path): void {
  const settings = settingsOfColumn(file.settings, { settings: own });
  if (endpointMethod(settings.method) && !file.scorer) {
    refuse(
      [...path, 'method'],
      `The method ${settings.method} asks a model of its own. Add "scorer" beside "models", with its "baseUrl" and "model".`,
    );
  }
  const scorer = { endpointId: '', model: '' };
  const problem = suiteProblem({ ...file, settings: { ...settings, scorer } });
  if (!problem) return;
  const number = /^Prompt (\d+)/.exec(problem)?.[1];
  refuse(number ? ['prompts', Number(number) - 1] : path, problem);
}

function fileOf(value: Json, defaultName: string): SuiteFile {
  checkHead(value);
  const { prompts } = value as { prompts?: unknown };
  const excess = Array.isArray(prompts) && sizeProblem(prompts as SuitePrompt[]);
  if (excess) refuse(['prompts'], excess);
  const written = checkShape(value);
  if (written.prompts.length === 0) refuse(['prompts'], 'Add at least one prompt.');
  const { prompt, ...defaults } = DEFAULT_SETTINGS;
  const settings = { ...defaults, ...settingsOf(written.settings, ['settings']) };
  const models = modelsOf(written.models ?? [], settings);
  const file: SuiteFile = {
    name: written.name?.trim() || defaultName,
    models,
    ...(written.scorer && { scorer: endpointOf(written.scorer, ['scorer']) }),
    settings,
    prompts: promptsOf(written.prompts, [settings, ...models.map((model) => model.settings)]),
  };
  checkTogether(file, {}, ['settings']);
  for (const [index, model] of models.entries())
    checkTogether(file, model.settings, ['models', index, 'settings']);
  return file;
}

/** Reads JSON or YAML. A bad file throws a refusal that gives the line, the path and the cause. */
export function readSuiteFile(text: string, defaultName: string = 'Suite'): SuiteFile {
  const { value, lineOf } = readDocument(text.replace(/^\uFEFF/, ''));
  try {
    return fileOf(value, defaultName);
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
    throw refusalAt(lineOf(error.path), error.path, error.message);
  }
}
