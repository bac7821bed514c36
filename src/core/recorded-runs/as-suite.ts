import type { RecordedAnswers } from '../formats/types';
import { promptIn, writtenPrompt } from '../probes/input/prompt-list';
import { DEFAULT_SETTINGS } from '../probes/settings';
import type { Suite } from '../probes/suite';
import { askedIn } from './asked';

/** A suite that asks what these rows asked, with the settings that they record, if any. */
export function suiteOfRows(rows: readonly RecordedAnswers[]): Pick<Suite, 'prompts' | 'settings'> {
  const recorded = rows.flatMap(({ origin }) => origin?.settings ?? []);
  // A conversation with instructions of its own records no system prompt.
  const known = recorded.find(({ system }) => system) ?? recorded[0];
  const { system, samples, temperature, maxTokens, seed, method } = known ?? DEFAULT_SETTINGS;
  // The endpoint that these two methods need is not recorded.
  const needsEndpoint = method === 'embedding' || method === 'judge';
  return {
    settings: {
      ...{ system, samples, temperature, maxTokens, seed },
      method: needsEndpoint ? DEFAULT_SETTINGS.method : method,
    },
    prompts: rows.map((row, index) =>
      promptIn({ ...writtenPrompt(askedIn(row)), prompt: row.prompt }, `prompt ${index + 1}`),
    ),
  };
}
