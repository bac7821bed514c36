import { scorePairs } from '../agreement/pairs';
import type { Endpoint } from '../probes/endpoint';
import { PRESETS, type PresetId } from '../probes/presets';
import { usableAnswers, type Run } from '../probes/run';
import type { Sample } from '../probes/sample';
import type { Suite } from '../probes/suite';
import recording from './recording.json' with { type: 'json' };

type RecordedRun = (typeof recording.rounds)[number][number];

/** Real answers of SmolLM2-135M-Instruct, as `scripts/record-sample.js` wrote them. */
export const SAMPLE_SUITE: Suite = {
  id: 'sample-suite',
  name: 'General knowledge',
  prompts: recording.prompts,
  settings: { ...recording.settings, method: 'answer' },
};

const ENDPOINT_PREFIX = 'sample-';

export function isSampleEndpoint(endpointId: string): boolean {
  return endpointId.startsWith(ENDPOINT_PREFIX);
}

function endpointOf({ preset, model }: RecordedRun): Endpoint {
  // The recording was made at the former address, which is part of its series' ids.
  const { name, baseUrl: current, formerUrl: baseUrl = current } = PRESETS[preset as PresetId];
  return {
    id: ENDPOINT_PREFIX + preset,
    name: `${name} (sample)`,
    preset: preset as PresetId,
    baseUrl,
    model,
    extraBody: {},
  };
}

function runOf(recorded: RecordedRun, id: string): Run {
  const settings = { ...SAMPLE_SUITE.settings, ...SAMPLE_SUITE.prompts[recorded.prompt]! };
  const samples = recorded.replies.map(({ prompt, completion, ...reply }): Sample => ({
    ...reply,
    status: reply.text.trim() ? 'usable' : 'empty',
    reasoning: '',
    tokens: { prompt, completion, total: prompt + completion },
    used: { temperature: settings.temperature, maxTokens: settings.maxTokens, changes: [] },
  }));
  const pairs = scorePairs('answer', usableAnswers(samples), settings.prompt);
  return { id, time: recorded.time, endpoint: endpointOf(recorded), settings, samples, pairs };
}

/** By round, then by server, then by prompt. */
export function recordedRounds(): Run[][][] {
  return recording.rounds.map((runs, round) =>
    [...new Set(runs.map(({ preset }) => preset))].map((preset) =>
      runs
        .filter((run) => run.preset === preset)
        .map((run) => runOf(run, `sample-${round}-${preset}-${run.prompt}`)),
    ),
  );
}
