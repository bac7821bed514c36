/** Gathers a chat reply, streamed or whole. */
import { listIn, mapIn, parseJson, stringIn } from '../../../core/json';
import { createParser } from 'eventsource-parser';
import type { ToolCall } from '../../../core/agreement/tool-calls';
import { LONGEST_ANSWER, type SampleText, type Tokens } from '../../../core/probes/sample';
import { formatCount, sliceWhole } from '../../../core/text';
import { CallCollector, fragmentsIn } from './call-collector';
import type { Connection } from '../connection';
import { EndpointError } from '../errors/endpoint-error';
import { readMessage } from './reasoning';
import { endlessReply, foreignReply, LONGEST_MESSAGE, type ReplyReader } from '../request';
import { holdsError, serverError } from '../errors/server-error';

// Names and ids are kept in every row of the history, so a broken server must not bloat them.
const LONGEST_NAME = 1000;
// Each call becomes a line of the answer, with about this many characters around it.
const CALL_OVERHEAD = 16;

export interface ChatReply extends SampleText {
  refusal: string;
  finish: string;
  servedModel?: string;
  fingerprint?: string;
  replyId?: string;
  tokens?: Tokens;
}

function nameIn(value: unknown): string | undefined {
  return stringIn(value).slice(0, LONGEST_NAME) || undefined;
}

function tooLong(): EndpointError {
  return new EndpointError(
    `The answer ran past Waver's limit of ${formatCount(LONGEST_ANSWER)} characters and was cut off there. The model may be looping. Check that the server obeys the token cap.`,
    { outlook: 'lost', runaway: true },
  );
}

function tokensIn(usage: unknown): Tokens | undefined {
  const fields = mapIn(usage);
  const counts = [fields.prompt_tokens, fields.completion_tokens, fields.total_tokens].map(
    (count) => (typeof count === 'number' && count >= 0 ? count : undefined),
  );
  if (counts.every((count) => count === undefined)) return undefined;
  const [prompt = 0, completion = 0, total = 0] = counts;
  return { prompt, completion, total: Math.max(total, prompt + completion) };
}

/** A reply as far as it has arrived, so that the caller keeps it after a failure. */
export class GrowingReply {
  /** The characters of text, reasoning, refusal and calls so far. */
  length = 0;
  private readonly parts: ChatReply = { text: '', reasoning: '', refusal: '', finish: '' };
  private readonly collector: CallCollector;

  constructor(toolNames: readonly string[] = []) {
    this.collector = new CallCollector(toolNames);
  }

  get hasFinished(): boolean {
    return this.parts.finish !== '';
  }

  soFar(): ChatReply {
    const { count, calls } = this.collector;
    return { ...this.parts, ...(count > 0 && { toolCalls: calls }) };
  }

  /** Adds a whole reply or one chunk of a stream, and throws once the answer is too long. */
  absorb(chunk: Record<string, unknown>, choice: Record<string, unknown>): void {
    const { parts, collector } = this;
    parts.finish = nameIn(choice.finish_reason) ?? parts.finish;
    parts.servedModel ??= nameIn(chunk.model);
    parts.fingerprint ??= nameIn(chunk.system_fingerprint);
    parts.replyId ??= nameIn(chunk.id);
    parts.tokens = tokensIn(chunk.usage ?? mapIn(chunk.x_groq).usage) ?? parts.tokens;

    const message = mapIn(choice.delta ?? choice.message);
    const added = readMessage(message);
    for (const part of ['reasoning', 'text', 'refusal'] as const) {
      const kept = this.fitting(added[part]);
      parts[part] += kept;
      this.length += kept.length;
      if (kept.length < added[part].length) throw tooLong();
    }
    for (const fragment of fragmentsIn(message)) {
      const kept: ToolCall = {
        name: sliceWhole(fragment.name, 0, LONGEST_NAME),
        arguments: this.fitting(fragment.arguments),
      };
      const before = collector.count;
      this.length += collector.add({ ...fragment, ...kept }, Boolean(choice.delta));
      this.length += (collector.count - before) * CALL_OVERHEAD;
      if (this.length > LONGEST_ANSWER || kept.arguments.length < fragment.arguments.length)
        throw tooLong();
    }
  }

  private fitting(text: string): string {
    return sliceWhole(text, 0, LONGEST_ANSWER - this.length);
  }
}

export function chatReader(
  connection: Connection,
  reply: GrowingReply,
  onGrowth: () => void,
): ReplyReader<void> {
  function absorb(json: unknown, response: Response, advanced: () => void): void {
    const chunk = mapIn(json);
    const choice = mapIn(listIn(chunk.choices)[0]);
    const before = reply.length;
    reply.absorb(chunk, choice);
    if (reply.length > before) {
      advanced();
      onGrowth();
    }
    const failure = [json, choice, chunk.x_groq].find(holdsError);
    if (failure) throw serverError(connection, response, failure);
  }

  return async (pieces, response, advanced) => {
    let isStream = false;
    let isDone = false;
    let whole = '';
    const parser = createParser({
      maxBufferSize: LONGEST_MESSAGE,
      onError({ type }) {
        if (type === 'max-buffer-size-exceeded') throw endlessReply();
      },
      onEvent({ event, data }) {
        isStream = true;
        isDone ||= data.trim() === '[DONE]';
        if (isDone || event === 'ping' || data.trim() === '') return;
        const json = parseJson(data);
        if (event === 'error') throw serverError(connection, response, json ?? data);
        if (json === undefined) {
          throw new EndpointError("Part of the stream could not be read. Check the server's log.", {
            outlook: 'lost',
          });
        }
        absorb(json, response, advanced);
      },
    });

    // The content decides whether this is a stream, because gateways mislabel both kinds of reply.
    for await (const piece of pieces) {
      if (!isStream) whole += piece;
      parser.feed(piece);
      if (isDone) break;
      if (!isStream && whole.length > LONGEST_MESSAGE) throw endlessReply();
    }
    parser.feed('\n\n');

    if (isStream || /^\s*(:|$)/.test(whole)) {
      // Either sign is enough: a stream that breaks off has neither.
      if (reply.hasFinished || isDone) return;
      throw new EndpointError(
        "The stream ended before the model had finished. Check the server's log.",
        { outlook: 'lost' },
      );
    }
    const json = parseJson(whole);
    absorb(json, response, advanced);
    if (!Array.isArray(mapIn(json).choices)) throw foreignReply(connection);
  };
}
