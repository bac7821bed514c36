import { splitInlineReasoning } from '../../core/probes/inline-reasoning';
import type { Sample, SampleRequest, SampleText } from '../../core/probes/sample';
import { blankReply, chatReader, type ChatReply } from './chat-reply';
import type { Connection } from './connection';
import { EndpointError } from './endpoint-error';
import { learnRefusal, planChat } from './parameters';
import { quoteServer } from './redact';
import { clearRepeat, send, withRetries, type CallOptions } from './request';

export interface SampleOptions extends CallOptions {
  /** Receives all of the text so far, each time it has grown noticeably or has paused. */
  onText?: (soFar: SampleText) => void;
}

// Splitting and passing on the text costs its whole length. Waiting for it to grow by this factor
// keeps the total cost linear, while a short answer is still passed on at every token.
const NOTICEABLE_GROWTH = 1.01;
// The text that was held back is passed on once the stream has paused for this long.
const PAUSE_MS = 200;

const CUT_OFF = /^(length|model_length|max_tokens)$/i;
const REFUSED = /content_filter|refusal|safety/i;
const ABANDONED = /^(error|abort|insufficient_system_resource)$/i;

function verdict(
  connection: Connection,
  reply: ChatReply,
  failure?: EndpointError,
): Pick<Sample, 'status' | 'error'> {
  if (failure)
    return { status: failure.fault.filtered ? 'refused' : 'failed', error: failure.message };
  if (reply.refusal) {
    return {
      status: 'refused',
      error: `The model refused: ${quoteServer(reply.refusal, connection.secrets)}`,
    };
  }
  if (REFUSED.test(reply.finish))
    return { status: 'refused', error: 'A content filter stopped the answer.' };
  if (ABANDONED.test(reply.finish)) {
    return {
      status: 'failed',
      error: `The server gave up on the answer (${reply.finish}). Try again later.`,
    };
  }
  if (reply.text.trim() !== '') return { status: 'usable' };
  const error = CUT_OFF.test(reply.finish)
    ? 'The token cap was used up before the answer began, most likely on reasoning. Raise the cap.'
    : 'The model returned no answer text.';
  return { status: 'empty', error };
}

/** Takes one sample, and tells whether further ones would fail in the same way. */
export async function takeSample(
  connection: Connection,
  request: SampleRequest,
  options: SampleOptions,
): Promise<{ sample: Sample; hopeless: boolean }> {
  let plan = planChat(connection.endpoint, request);
  let reply = blankReply();
  let latencyMs = 0;

  // This recursion ends, because every repeat has one field fewer to be refused.
  async function attempt(): Promise<void> {
    plan = planChat(connection.endpoint, request);
    reply = blankReply();
    let toldLength = 0;
    let pause: ReturnType<typeof setTimeout> | undefined;
    const length = (): number => reply.text.length + reply.reasoning.length;
    const tell = (): void => {
      toldLength = length();
      options.onText?.(splitInlineReasoning(reply));
    };
    const read = chatReader(connection, reply, () => {
      clearTimeout(pause);
      if (length() >= toldLength * NOTICEABLE_GROWTH) tell();
      else pause = setTimeout(tell, PAUSE_MS);
    });
    const started = performance.now();
    try {
      await send(connection, '/chat/completions', plan.body, read, options).finally(() => {
        clearTimeout(pause);
        latencyMs = Math.round(performance.now() - started);
      });
    } catch (error) {
      if (!(error instanceof EndpointError)) throw error;
      // Asking again for an answer that broke off would quietly favour those that do not.
      if (reply.text || reply.reasoning)
        throw new EndpointError(error.message, { outlook: 'lost', runaway: error.fault.runaway });
      const { objection } = error.fault;
      if (!objection || !learnRefusal(connection.endpoint, plan, objection)) throw error;
      await clearRepeat(connection, error);
      await attempt();
    }
  }

  const failure = await withRetries(connection, attempt, options).then(
    () => undefined,
    (error: unknown) => {
      options.signal?.throwIfAborted();
      if (error instanceof EndpointError) return error;
      const reason = quoteServer(String(error), connection.secrets);
      return new EndpointError(`The reply could not be read (${reason}).`, { outlook: 'lost' });
    },
  );
  const { servedModel, fingerprint, replyId, tokens, finish } = reply;
  const parts = splitInlineReasoning(reply);
  const runaway = failure?.fault.runaway;
  const sample: Sample = {
    ...verdict(connection, { ...reply, ...parts }, failure),
    ...parts,
    cutOff: !runaway && CUT_OFF.test(finish),
    ...(runaway && { runaway }),
    servedModel,
    fingerprint,
    replyId,
    latencyMs,
    tokens,
    used: plan.used,
  };
  return { sample, hopeless: failure?.fault.outlook === 'hopeless' };
}
