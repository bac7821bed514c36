/** Turns the logged replies to one prompt into the responses of a row of recorded answers. */
import {
  ABANDONED,
  AT_CAP,
  AT_CONTEXT_END,
  BAD_CALL,
  LOOPING,
  REFUSED,
} from '../../probes/finish-reasons';
import { shorten } from '../../text';
import { MOST_ANSWERS } from '../cells/recorded-answers';
import type { SampleDetails } from '../cells/run-notes';
import type { RecordedAnswers } from '../types';
import type { LoggedReply } from './logged-answer';

const ERROR_KEPT = 300;
const CUTS = [AT_CAP, AT_CONTEXT_END, LOOPING];

/** A reply as it is stored. It has details only if the log told more than its text. */
export interface KeptReply {
  response: RecordedAnswers['responses'][number];
  details?: SampleDetails;
}

function endingOf({ failure, cutOff, finishReason = '' }: LoggedReply): SampleDetails | undefined {
  if (failure !== undefined)
    return { status: 'failed', error: shorten(failure, ERROR_KEPT) || 'The call failed.' };
  if (cutOff || CUTS.some((cut) => cut.test(finishReason))) return { cutOff: true };
  if (REFUSED.test(finishReason))
    return { status: 'refused', error: 'A content filter stopped the answer.' };
  if (!ABANDONED.test(finishReason) && !BAD_CALL.test(finishReason)) return undefined;
  return { status: 'failed', error: `The server gave up on the answer (${finishReason}).` };
}

/** Copies text. A cell is a view into a large piece of the file, which it would keep in memory. */
export function detached(text: string): string {
  return JSON.parse(JSON.stringify(text)) as string;
}

/** Judges a reply by how it ended, as a probe does. */
export function keptReply(logged: LoggedReply): KeptReply {
  const { reply = '', latencyMs = NaN } = logged;
  const ending = endingOf(logged);
  const given = typeof reply === 'string' ? { text: detached(reply) } : reply;
  const response = given.toolCalls || given.refusal ? given : given.text;
  return { response, details: latencyMs >= 0 ? { ...ending, latencyMs } : ending };
}

/**
 * Picks as many replies as can be scored. They are taken at even steps through all the replies in
 * sorted order, so each answer keeps its share and the order of the rows plays no part. Unusable
 * replies sort first and both ends are taken, so that a rare failure still shows.
 */
function evenSample(replies: readonly KeptReply[]): KeptReply[] {
  const sorted = replies
    .map((reply) => {
      const { response, details } = reply;
      const isBlank = typeof response === 'string' && !response.trim();
      return { reply, key: JSON.stringify([!details?.status && !isBlank, response, details]) };
    })
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
  const step = (sorted.length - 1) / (MOST_ANSWERS - 1);
  return Array.from(
    { length: MOST_ANSWERS },
    (_, index) => sorted[Math.round(index * step)]!.reply,
  );
}

export function responsesOf(
  replies: readonly KeptReply[],
): Pick<RecordedAnswers, 'responses' | 'details'> {
  const scored = replies.length > MOST_ANSWERS ? evenSample(replies) : replies;
  const responses = scored.map(({ response }) => response);
  if (!scored.some(({ details }) => details)) return { responses };
  return { responses, details: scored.map(({ details = {} }) => details) };
}
