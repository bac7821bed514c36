/** What a row of recorded answers asked. */
import { saidIn } from '../comparison';
import type { RecordedAnswers } from '../formats/types';
import { digest } from '../probes/identity';
import type { SuitePrompt } from '../probes/suite';

export function askedIn(row: RecordedAnswers): SuitePrompt {
  const { prompt, messages, rewordings, expected, fields } = row;
  const { tools, toolChoice, responseFormat } = row.origin?.settings ?? {};
  return { prompt, messages, rewordings, expected, fields, tools, toolChoice, responseFormat };
}

/** Rows of one model with this key ask exactly the same. */
export function askedKey(row: RecordedAnswers): string {
  const { prompt, messages, tools, toolChoice, responseFormat } = askedIn(row);
  return digest([prompt, messages, tools, toolChoice, responseFormat]);
}

/** Rows with this key say the same, although each model may have had instructions of its own. */
export function saidKey(row: RecordedAnswers): string {
  return digest([saidIn(row)]);
}
