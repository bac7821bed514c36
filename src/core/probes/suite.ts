/** A list of prompts that share their settings. */
import type { PairShares } from '../episodes/shares';
import { formatCount } from '../text';
import type { Endpoint } from './endpoint';
import { datasetIdOf, digest } from './identity';
import { isInstruction, REQUEST_PARTS, type ChatRequest } from './request';
import { settingsProblems, type ProbeSettings } from './settings';

/** What a prompt sets for itself takes the place of the suite's setting. */
export type SuitePrompt = Pick<
  ProbeSettings,
  'prompt' | 'rewordings' | 'expected' | 'fields' | keyof ChatRequest
>;

export interface Suite {
  id: string;
  name: string;
  prompts: SuitePrompt[];
  settings: Omit<ProbeSettings, 'prompt' | 'rewordings' | 'expected' | 'messages'>;
  /** A suite that has never been given columns has the endpoints of its last run. */
  columns?: SuiteColumn[];
  /** Which copy each column was before the last edit, so that it keeps its series when others move. */
  copies?: ColumnCopy[];
}

/** A column's number, from 1, among those that ask alike. It holds while the column asks the same. */
export interface ColumnCopy {
  columnId: string;
  /** A digest of what the column asks, and of whom. */
  asks: string;
  number: number;
}

/** One variant that a suite is asked of: a model on an endpoint, with any settings of its own. */
export interface SuiteColumn {
  id: string;
  /** The column's label. Without it the label is made of the model and the settings. */
  name?: string;
  /** A label from a file that only describes the column. It is used for as long as it is true. */
  importedLabel?: string;
  endpointId: string;
  /** Another model of the same server, in place of the endpoint's. */
  model?: string;
  /** These take the place of the suite's settings. A prompt's own still come first. */
  settings?: Partial<Suite['settings']>;
}

const MOST_PROMPTS = 1000;

/** Puts what is set in place of the shared settings. Field rules add to the shared ones. */
function overlay<Own extends Partial<ProbeSettings>>(
  shared: Suite['settings'],
  own: Own,
): Suite['settings'] & Own {
  const set = Object.entries(own).filter(([, value]) => value !== undefined);
  const settings = { ...shared, ...(Object.fromEntries(set) as Own) };
  if (shared.fields && own.fields) settings.fields = { ...shared.fields, ...own.fields };
  if (own.fields && Object.keys(settings.fields!).length === 0) delete settings.fields;
  // An empty list is how a column or a prompt does without the suite's tools.
  if (own.tools?.length === 0) {
    delete settings.tools;
    delete settings.toolChoice;
  }
  return settings;
}

/** Returns the settings that the prompts of one column share. */
export function settingsOfColumn(
  shared: Suite['settings'],
  column?: Pick<SuiteColumn, 'settings'>,
): Suite['settings'] {
  return overlay(shared, column?.settings ?? {});
}

/** An empty list of rewordings is none, so that it starts no series of its own. */
function tidied(prompt: SuitePrompt): SuitePrompt {
  return prompt.rewordings?.length === 0 ? { ...prompt, rewordings: undefined } : prompt;
}

/** Returns the settings with which one prompt of a suite runs. */
export function settingsOfPrompt(shared: Suite['settings'], prompt: SuitePrompt): ProbeSettings {
  const settings: ProbeSettings = overlay(shared, tidied(prompt));
  if (prompt.messages?.slice(0, 1).some(isInstruction)) settings.system = '';
  return settings;
}

/** Means over other prompts or settings are not comparable, so those start another series. */
export function suiteSeriesId(
  { id, prompts, settings }: Suite,
  endpoint: Endpoint,
  twin?: number,
): string {
  const asked = prompts.map((prompt) => digest([{ ...tidied(prompt), fields: undefined }])).sort();
  return (
    'suite-' +
    digest([
      id,
      datasetIdOf(endpoint),
      endpoint.extraBody,
      { ...settings, fields: undefined, twin },
      asked,
    ])
  );
}

export function sizeProblem({ length }: readonly SuitePrompt[]): string | undefined {
  if (length <= MOST_PROMPTS) return undefined;
  return `This has ${formatCount(length)} prompts, and a suite holds at most ${formatCount(MOST_PROMPTS)}. Split it into several.`;
}

function promptsProblem(
  prompts: readonly SuitePrompt[],
  settings: Suite['settings'],
): string | undefined {
  for (const [index, prompt] of prompts.entries()) {
    const [name, problem] =
      Object.entries(settingsProblems(settingsOfPrompt(settings, prompt)))[0] ?? [];
    const isOfPrompt = ['prompt', 'rewordings', ...REQUEST_PARTS].includes(name ?? '');
    if (problem) return isOfPrompt ? `Prompt ${index + 1}: ${problem}` : problem;
  }
  return undefined;
}

/** The first thing that keeps a suite from being asked, of any of its columns. */
export function askingProblem({
  prompts,
  settings,
  columns = [],
}: Omit<Suite, 'id' | 'name'>): string | undefined {
  if (prompts.length === 0) return 'Add at least one prompt.';
  const problem = sizeProblem(prompts) ?? promptsProblem(prompts, settings);
  if (problem) return problem;
  if (new Set(columns.map(({ id }) => id)).size < columns.length)
    return 'Two columns have the same id. Remove one of them.';
  for (const [index, column] of columns.entries()) {
    const own = column.settings && promptsProblem(prompts, settingsOfColumn(settings, column));
    if (own) return `Column ${column.name?.trim() ? `“${column.name.trim()}”` : index + 1}: ${own}`;
  }
  return undefined;
}

/** The first thing that keeps a suite from being saved. */
export function suiteProblem(suite: Omit<Suite, 'id'>): string | undefined {
  if (!suite.name.trim()) return 'Enter a name.';
  const problem = askingProblem(suite);
  if (problem) return problem;
  const seen = new Map<string, number>();
  for (const [index, prompt] of suite.prompts.entries()) {
    const asked = JSON.stringify([prompt.prompt, ...REQUEST_PARTS.map((part) => prompt[part])]);
    const twin = seen.get(asked);
    if (twin) return `Prompt ${index + 1} repeats prompt ${twin}. Remove one of them.`;
    seen.set(asked, index + 1);
  }
  return undefined;
}

/** Returns the mean of the values that are known, or undefined if none is. */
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
