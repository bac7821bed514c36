/** A list of prompts that share their settings, and what their runs add up to. */
import type { Episode } from '../episodes/columns';
import { meanScore, type Measurement } from '../episodes/from-scores';
import type { PairShares } from '../episodes/shares';
import { formatCount } from '../text';
import { correctOf, departedIn, withTarget } from './assessment';
import type { Endpoint } from './endpoint';
import { datasetIdOf, digest } from './identity';
import { isInstruction, REQUEST_PARTS, type ChatRequest } from './request';
import { isMostlyUnusable, measureRun, runMetrics, sharesOf, type Run } from './run';
import { settingsProblems, type ProbeSettings } from './settings';

/** What a prompt sets for itself takes the place of the suite's setting. */
export type SuitePrompt = Pick<ProbeSettings, 'prompt' | 'expected' | 'fields' | keyof ChatRequest>;

export interface Suite {
  id: string;
  name: string;
  prompts: SuitePrompt[];
  settings: Omit<ProbeSettings, 'prompt' | 'expected' | 'messages'>;
}

const MOST_PROMPTS = 1000;

/** Returns the settings with which one prompt of a suite runs. Field rules add to the suite's. */
export function settingsOfPrompt(shared: Suite['settings'], prompt: SuitePrompt): ProbeSettings {
  const own = Object.entries(prompt).filter(([, value]) => value !== undefined);
  const settings = { ...shared, ...(Object.fromEntries(own) as SuitePrompt) };
  if (shared.fields && prompt.fields) settings.fields = { ...shared.fields, ...prompt.fields };
  if (prompt.messages?.slice(0, 1).some(isInstruction)) settings.system = '';
  return settings;
}

/** Means over other prompts or settings are not comparable, so those start another series. */
export function suiteSeriesId({ id, prompts, settings }: Suite, endpoint: Endpoint): string {
  const asked = prompts.map((prompt) => digest([{ ...prompt, fields: undefined }])).sort();
  return (
    'suite-' +
    digest([
      id,
      datasetIdOf(endpoint),
      endpoint.extraBody,
      { ...settings, fields: undefined },
      asked,
    ])
  );
}

export function sizeProblem({ length }: readonly SuitePrompt[]): string | undefined {
  if (length <= MOST_PROMPTS) return undefined;
  return `This has ${formatCount(length)} prompts, and a suite holds at most ${formatCount(MOST_PROMPTS)}. Split it into several.`;
}

/** The first thing that keeps a suite from being saved. */
export function suiteProblem({ name, prompts, settings }: Omit<Suite, 'id'>): string | undefined {
  if (!name.trim()) return 'Enter a name.';
  if (prompts.length === 0) return 'Add at least one prompt.';
  const excess = sizeProblem(prompts);
  if (excess) return excess;
  const seen = new Map<string, number>();
  for (const [index, prompt] of prompts.entries()) {
    const [name, problem] =
      Object.entries(settingsProblems(settingsOfPrompt(settings, prompt)))[0] ?? [];
    const isOfPrompt = ['prompt', ...REQUEST_PARTS].includes(name ?? '');
    if (problem) return isOfPrompt ? `Prompt ${index + 1}: ${problem}` : problem;
    const asked = JSON.stringify([prompt.prompt, ...REQUEST_PARTS.map((part) => prompt[part])]);
    const twin = seen.get(asked);
    if (twin) return `Prompt ${index + 1} repeats prompt ${twin}. Remove one of them.`;
    seen.set(asked, index + 1);
  }
  return undefined;
}

/** Of the values that are known. Undefined if none is. */
export function meanOfKnown(values: readonly (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length > 0 ? known.reduce((sum, value) => sum + value) / known.length : undefined;
}

/** The shares of pairs that go with the mean CI of some runs, all of which have a CI. */
export function meanShares(runs: readonly PairShares[]): PairShares {
  const meanOf = (name: keyof PairShares): number | undefined =>
    runs.some((run) => run[name] !== undefined)
      ? meanOfKnown(runs.map((run) => run[name] ?? 0))
      : undefined;
  return { unassessed: meanOf('unassessed'), conflict: meanOf('conflict') };
}

/** One model's episode: the mean over its prompts, and how many of them gave no score. */
export function measureSuite(runs: readonly Run[]): { measurement: Measurement; metrics: Episode } {
  const measured = runs.map(measureRun);
  const scores = measured.flatMap(({ ci }) => ci ?? []);
  const costs = runs.map(({ samples }) => runMetrics(samples));
  const shares = runs.map(sharesOf);
  const isUnusable = isMostlyUnusable(runs.flatMap(({ samples }) => samples));
  const isFault = isUnusable || scores.length * 2 < runs.length;
  const correct = isUnusable ? undefined : meanOfKnown(runs.map(correctOf));
  const pairShares = meanShares(shares.filter((_, index) => !isFault && !measured[index]!.fault));
  const measurement: Measurement = isFault
    ? { fault: measured.find(({ fault }) => fault)?.fault ?? 'unscored' }
    : { ci: meanScore(scores) };
  const departed = meanOfKnown(runs.map(({ drift }) => departedIn(drift)));
  return {
    measurement: withTarget({ measurement, metrics: { correct, ...pairShares } }, departed),
    metrics: {
      correct,
      drift: meanOfKnown(runs.map(({ drift }) => drift?.value)),
      latency_ms: meanOfKnown(costs.map(({ latency_ms }) => latency_ms)),
      tokens: meanOfKnown(costs.map(({ tokens }) => tokens)),
      faulty_prompts: runs.length - scores.length,
      ...pairShares,
      failed: meanOfKnown(shares.map(({ failed }) => failed)),
    },
  };
}
