/** Turns recorded responses into samples, so that they are judged as those of a probe are. */
import type { Reply } from '../../agreement/chat-message';
import { splitInlineReasoning } from '../../probes/inline-reasoning';
import type { Sample } from '../../probes/sample';
import { shorten } from '../../text';
import type { SampleDetails } from '../cells/run-notes';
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

/** Waver took the reasoning out before it wrote this reply, so its text is not split again. */
function restored(reply: Reply, details: SampleDetails): Sample {
  const sample = sampleOf(reply);
  if (details.status) return { ...sample, ...details };
  const isBlank = !reply.toolCalls && !reply.text.trim();
  if (isBlank || reply.refusal) return { ...sample, ...details };
  return {
    ...sample,
    status: 'usable',
    error: undefined,
    text: reply.text,
    reasoning: '',
    ...details,
  };
}

/** Only a row with `details` knows its latencies. Those of any other are 0, and must not be shown. */
export function samplesOf({
  responses,
  details,
  origin,
}: Pick<RecordedAnswers, 'responses' | 'details' | 'origin'>): Sample[] {
  return responses.map((given, index) => {
    const reply = typeof given === 'string' ? { text: given } : given;
    const known = details?.[index];
    if (!known) return sampleOf(reply);
    return origin ? restored(reply, known) : { ...sampleOf(reply), ...known };
  });
}
