import { splitInlineReasoning } from '../../../core/probes/inline-reasoning';
import type { Sample, SampleRequest, SampleText } from '../../../core/probes/sample';
import { chatReader, GrowingReply, type ChatReply } from './chat-reply';
import type { Connection } from '../connection';
import { EndpointError, type Fault } from '../errors/endpoint-error';
import { outcomeOf } from './outcome';
import { learnRefusal, planChat } from './parameters';
import { hideTokens, quoteServer } from '../errors/redact';
import { clearRepeat, send, withRetries, type CallOptions } from '../request';

export interface SampleOptions extends CallOptions {
  /** Receives all of the text so far, each time it has grown noticeably or has paused. */
  onText?: (soFar: SampleText) => void;
}

// Splitting and passing on the text costs its whole length. Waiting for it to grow by this factor
// keeps the total cost linear, while a short answer is still passed on at every token.
const NOTICEABLE_GROWTH = 1.01;
// The text that was held back is passed on once the stream has paused for this long.
const PAUSE_MS = 200;

/** Returns what is shown and stored of a reply. */
function sampleTextOf(
  { text, reasoning, toolCalls }: ChatReply,
  { secrets }: Connection,
): SampleText {
  const hide = (part: string): string => hideTokens(part, secrets);
  const calls = toolCalls?.map((call) => ({
    name: hide(call.name),
    arguments: hide(call.arguments),
  }));
  return splitInlineReasoning({
    text: hide(text),
    reasoning: hide(reasoning),
    ...(calls && { toolCalls: calls }),
  });
}

/** Takes one sample, and tells whether further ones would fail in the same way. */
export async function takeSample(
  connection: Connection,
  request: SampleRequest,
  options: SampleOptions,
): Promise<{ sample: Sample; hopeless: boolean; fault?: Fault }> {
  let plan = planChat(connection.endpoint, request);
  let reply = new GrowingReply();
  let latencyMs = 0;

  // This recursion ends, because every repeat follows a refusal that the plan had not met before.
  async function attempt(): Promise<void> {
    plan = planChat(connection.endpoint, request);
    reply = new GrowingReply(plan.toolNames);
    let toldLength = 0;
    let pause: ReturnType<typeof setTimeout> | undefined;
    const tell = (): void => {
      toldLength = reply.length;
      options.onText?.(sampleTextOf(reply.soFar(), connection));
    };
    const read = chatReader(connection, reply, () => {
      clearTimeout(pause);
      if (reply.length >= toldLength * NOTICEABLE_GROWTH) tell();
      else pause = setTimeout(tell, PAUSE_MS);
    });
    let started = performance.now();
    const timed = { ...options, onStart: () => (started = performance.now()) };
    try {
      await send(connection, '/chat/completions', plan.body, read, timed).finally(() => {
        clearTimeout(pause);
        latencyMs = Math.round(performance.now() - started);
      });
    } catch (error) {
      if (!(error instanceof EndpointError)) throw error;
      // Asking again for an answer that broke off would quietly favour those that do not.
      if (reply.length > 0)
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
  const whole = reply.soFar();
  const { servedModel, fingerprint, replyId, tokens } = whole;
  const parts = sampleTextOf(whole, connection);
  const sample: Sample = {
    ...outcomeOf(connection, { ...whole, ...parts }, plan, failure),
    ...parts,
    servedModel,
    fingerprint,
    replyId,
    latencyMs,
    tokens,
  };
  return { sample, hopeless: failure?.fault.outlook === 'hopeless', fault: failure?.fault };
}
