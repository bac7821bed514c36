/** The answers of real models, as `scripts/record-sample.js` wrote them. */
import { scorePairs } from '../agreement/pairs';
import type { Endpoint } from '../probes/endpoint';
import { usableAnswers, type Run } from '../probes/run';
import type { Sample } from '../probes/sample';
import { settingsOfPrompt, type Suite, type SuitePrompt } from '../probes/suite';
import { SAMPLE_ENDPOINT_PREFIX } from './endpoints';
import recording from './recording.json' with { type: 'json' };

type RecordedRun = (typeof recording.swap.before.runs)[number];

export const SAMPLE_SUITE: Suite = {
  id: 'sample-suite',
  name: 'Support tickets',
  prompts: recording.suite.prompts,
  settings: { ...recording.settings, method: 'answer' },
};

function endpointOf(model: string, name: string): Endpoint {
  // The domain is reserved, so a suite that is exported with this address reaches nobody either.
  const baseUrl = 'https://recording.invalid/v1';
  const id = SAMPLE_ENDPOINT_PREFIX + model;
  return { id, name, preset: 'llamacpp', baseUrl, model, extraBody: {} };
}

function runOf(
  { time, replies }: RecordedRun,
  endpoint: Endpoint,
  asked: SuitePrompt,
  index: number,
): Run {
  const settings = settingsOfPrompt(SAMPLE_SUITE.settings, asked);
  const samples = replies.map(({ tokens: [prompt = 0, completion = 0], ...reply }): Sample => ({
    ...reply,
    status: reply.text.trim() ? 'usable' : 'empty',
    reasoning: '',
    tokens: { prompt, completion, total: prompt + completion },
    used: { temperature: settings.temperature, maxTokens: settings.maxTokens, changes: [] },
  }));
  const pairs = scorePairs('answer', usableAnswers(samples), settings.prompt);
  return { id: `${endpoint.id}-${index}`, time, endpoint, settings, samples, pairs };
}

/** Returns the suite's runs: a list for each quantisation, in the order of the prompts. */
export function quantisationRuns(): Run[][] {
  return recording.suite.columns.map(({ servedAs, runs }) => {
    const endpoint = endpointOf(servedAs, 'llama.cpp (sample)');
    return runs.map((run, index) => runOf(run, endpoint, SAMPLE_SUITE.prompts[index]!, index));
  });
}

/**
 * Returns the runs of one prompt before and after its model was swapped. They were recorded back to
 * back, and are laid out `everyMs` apart up to `end`.
 */
export function swapRuns(end: number, everyMs: number): Run[] {
  const { prompt, expected, before, after } = recording.swap;
  const endpoint = endpointOf(before.servedAs, 'llama.cpp (sample, synthetic times)');
  return [...before.runs, ...after.runs].map((run, index, { length }) => {
    const time = end - (length - 1 - index) * everyMs;
    return runOf({ ...run, time }, endpoint, { prompt, expected }, index);
  });
}
