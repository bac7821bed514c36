/** Turns recorded responses into samples, so that they are judged as those of a probe are. */
import type { Reply } from '../../agreement/chat-message';
import { splitInlineReasoning } from '../../probes/inline-reasoning';
import type { Sample } from '../../probes/sample';
import { shorten } from '../../text';
import type { RecordedAnswers } from '../types';

const REFUSAL_SHOWN = 300;

function sampleOf({ text: written, toolCalls, refusal }: Reply): Sample {
  const { text, reasoning } = splitInlineReasoning({ text: written, reasoning: '' });
  const used = { changes: [] };
  const sample: Sample = {
    status: 'usable',
    text,
    reasoning,
    toolCalls,
    cutOff: false,
    latencyMs: 0,
    used,
  };
  if (refusal) {
    const error = `The model refused: ${shorten(refusal, REFUSAL_SHOWN)}`;
    return { ...sample, status: 'refused', error };
  }
  if (toolCalls || text.trim()) return sample;
  return { ...sample, status: 'empty', error: 'The recorded answer is blank.' };
}

/** The latencies and the settings of these samples were not recorded, and must not be shown. */
export function samplesOf({ responses }: Pick<RecordedAnswers, 'responses'>): Sample[] {
  return responses.map((given) => sampleOf(typeof given === 'string' ? { text: given } : given));
}
