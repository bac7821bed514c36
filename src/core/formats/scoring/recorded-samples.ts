/** Turns recorded responses into samples, so that they are judged as those of a probe are. */
import { splitInlineReasoning } from '../../probes/inline-reasoning';
import type { Sample } from '../../probes/sample';
import { shorten } from '../../text';
import type { RecordedAnswers } from '../types';

const REFUSAL_SHOWN = 300;

/** The latencies and the settings of these samples were not recorded, and must not be shown. */
export function samplesOf({ responses }: Pick<RecordedAnswers, 'responses'>): Sample[] {
  return responses.map((response): Sample => {
    const { text, toolCalls, refusal } =
      typeof response === 'string' ? { text: response } : response;
    const sample: Sample = {
      ...splitInlineReasoning({ text, reasoning: '' }),
      ...(toolCalls && { toolCalls }),
      status: 'usable',
      cutOff: false,
      latencyMs: 0,
      used: { changes: [] },
    };
    if (refusal) {
      const error = `The model refused: ${shorten(refusal, REFUSAL_SHOWN)}`;
      return { ...sample, status: 'refused', error };
    }
    if (toolCalls || sample.text.trim()) return sample;
    return { ...sample, status: 'empty', error: 'The recorded answer is blank.' };
  });
}
