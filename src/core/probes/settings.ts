import type { Expected } from './expected';
import type { FieldRules } from '../agreement/field-rules';
import { endpointMethod, METHOD_IDS, type MethodId } from '../agreement/methods';
import { formatCount, plural } from '../text';
import {
  attachmentsOf,
  functionName,
  promptIndex,
  textOf,
  withPrompt,
  type ChatMessage,
  type ChatRequest,
} from './request';

export interface ProbeSettings extends ChatRequest {
  prompt: string;
  /** Other ways to put the prompt. Each is asked `samples` times too, and all are scored together. */
  rewordings?: string[];
  /** The system prompt, which is empty if there is none. */
  system: string;
  samples: number;
  temperature: number;
  maxTokens: number;
  seed?: number;
  method: MethodId;
  /** The right answer, if the user gave one. */
  expected?: Expected;
  /** How the fields of JSON answers count. Changing this does not start a new series. */
  fields?: FieldRules;
  /** The endpoint that `embedding` or `judge` asks. */
  scorer?: { endpointId: string; model: string };
}

export const DEFAULT_SETTINGS: ProbeSettings = {
  prompt: '',
  system: '',
  samples: 5,
  temperature: 0.7,
  maxTokens: 1024,
  method: 'answer',
};

/** CI-1T's probe. */
export const CLASSIC = {
  samples: 3,
  temperature: 0.7,
  maxTokens: 300,
  seed: undefined,
  method: 'jaccard',
  scorer: undefined,
} satisfies Partial<ProbeSettings>;

export const NUMBER_LIMITS = {
  samples: { label: 'Samples', min: 2, max: 50, whole: true },
  temperature: { label: 'Temperature', min: 0, max: 2, whole: false },
  maxTokens: { label: 'Token cap', min: 1, max: 1_000_000, whole: true },
  seed: { label: 'Seed', min: 0, max: 2 ** 31 - 1, whole: true },
};

export const MORE_SAMPLES = 5;

const LONGEST_PROMPT = 100_000;

export type SettingsProblems = Partial<Record<keyof ProbeSettings, string>>;

/** Returns the request in each of its wordings, its own first. In a conversation the last user message changes. */
export function wordingsOf<Asked extends Pick<ProbeSettings, 'prompt' | 'messages' | 'rewordings'>>(
  asked: Asked,
): Asked[] {
  return [asked, ...(asked.rewordings ?? []).map((text) => withPrompt(asked, text))];
}

/** Counts the samples of one run, over all its wordings. */
export function samplesOfRun({
  samples,
  rewordings = [],
}: Pick<ProbeSettings, 'samples' | 'rewordings'>): number {
  return samples * (1 + rewordings.length);
}

export function numberProblem(
  name: keyof typeof NUMBER_LIMITS,
  value: number | undefined,
): string | undefined {
  const { label, min, max, whole } = NUMBER_LIMITS[name];
  if (value === undefined && name === 'seed') return undefined;
  if (value !== undefined && value >= min && value <= max && (!whole || value % 1 === 0))
    return undefined;
  return `${label} must be a ${whole ? 'whole ' : ''}number from ${min} to ${formatCount(max)}.`;
}

/** A tool may well return nothing, and a message that calls one needs no words. */
function isBlank(message: ChatMessage): boolean {
  const { role, tool_calls: calls, function_call: call } = message;
  const needsWords = role !== 'tool' && role !== 'function' && !calls && !call;
  return needsWords && !textOf(message).trim() && attachmentsOf(message).length === 0;
}

/** Finds what is wrong between the parts of a request. Each part's shape is checked as it is read. */
export function requestProblems(asked: ChatRequest & { prompt: string }): SettingsProblems {
  const { prompt, messages = [{ role: 'user', content: prompt }], tools, toolChoice } = asked;
  const problems: SettingsProblems = {};
  const blank = messages.findIndex(isBlank);
  if (blank === promptIndex(messages)) problems.prompt = 'Enter a prompt.';
  else if (blank >= 0)
    problems.messages = `Message ${blank + 1} is empty. Fill it in or remove it.`;
  const chosen = functionName(toolChoice);
  if (toolChoice && !tools)
    problems.toolChoice = 'A tool choice needs tools. Add them, or clear it.';
  else if (chosen && !tools?.some((tool) => functionName(tool) === chosen))
    problems.toolChoice = `The tool choice is "${chosen}", and no tool has that name.`;
  return problems;
}

function lengthProblem(subject: string, text: string): string | undefined {
  const length = text.length > LONGEST_PROMPT ? [...text].length : text.length;
  if (length <= LONGEST_PROMPT) return undefined;
  return `${subject} has ${formatCount(length)} characters. Shorten it to ${formatCount(LONGEST_PROMPT)}.`;
}

function rewordingsProblem(
  settings: Pick<ProbeSettings, 'prompt' | 'samples' | 'rewordings'>,
): string | undefined {
  const { prompt, samples, rewordings = [] } = settings;
  const most = NUMBER_LIMITS.samples.max;
  if (samples <= most && samplesOfRun(settings) > most) {
    return `${samples} samples of ${formatCount(rewordings.length + 1)} wordings make ${formatCount(samplesOfRun(settings))}, and a run holds at most ${most}. Take fewer samples, or remove rewordings.`;
  }
  const seen = [prompt.trim()];
  for (const [index, text] of rewordings.slice(0, most).entries()) {
    const subject = `Rewording ${index + 1}`;
    if (!text.trim()) return `${subject} is empty. Fill it in or remove it.`;
    const twin = seen.indexOf(text.trim());
    if (twin >= 0)
      return `${subject} repeats ${twin === 0 ? 'the prompt' : `rewording ${twin}`}. Change or remove it.`;
    seen.push(text.trim());
    const excess = lengthProblem(subject, text);
    if (excess) return excess;
  }
  return undefined;
}

/** Says what is wrong with each setting. The result is empty if a probe can run. */
export function settingsProblems(settings: ProbeSettings): SettingsProblems {
  const problems = requestProblems(settings);
  for (const name of ['prompt', 'system'] as const) {
    const excess = lengthProblem(`The ${name === 'system' ? 'system ' : ''}prompt`, settings[name]);
    if (excess) problems[name] = excess;
  }
  for (const name of Object.keys(NUMBER_LIMITS) as (keyof typeof NUMBER_LIMITS)[]) {
    const problem = numberProblem(name, settings[name]);
    if (problem) problems[name] = problem;
  }
  const ofRewordings = rewordingsProblem(settings);
  if (ofRewordings) problems.rewordings = ofRewordings;
  if (!METHOD_IDS.includes(settings.method)) problems.method = 'Choose a method.';
  else if (endpointMethod(settings.method) && !settings.scorer) {
    problems.scorer = 'Choose the endpoint that compares the answers.';
  }
  return problems;
}

/** The requests to the model, and the most to the endpoint that compares its answers. */
export interface Requests {
  model: number;
  scorer: number;
}

/** The most requests that one run sends, retries apart. */
export function requestsOf(
  settings: Pick<ProbeSettings, 'samples' | 'method' | 'rewordings'>,
): Requests {
  const model = samplesOfRun(settings);
  return { model, scorer: endpointMethod(settings.method)?.mostRequests(model) ?? 0 };
}

export function formatRequests({ model, scorer }: Requests): string {
  const toScorer = scorer > 0 ? `, and up to ${formatCount(scorer)} to compare` : '';
  return plural(model, 'request') + toScorer;
}

export function requestsInWords(
  settings: Pick<ProbeSettings, 'samples' | 'method' | 'rewordings'>,
): string {
  return formatRequests(requestsOf(settings));
}
