/** Gathers a chat reply, streamed or whole. */
import { createParser } from 'eventsource-parser';
import type { SampleText, Tokens } from '../../core/probes/sample';
import type { Connection } from './connection';
import { EndpointError } from './endpoint-error';
import { fieldsOf, itemsOf, parseJson, textOf } from './loose-json';
import { readMessage } from './reasoning';
import { foreignReply, type ReplyReader } from './request';
import { holdsError, serverError } from './server-error';

export interface ChatReply extends SampleText {
  refusal: string;
  finish: string;
  servedModel?: string;
  fingerprint?: string;
  replyId?: string;
  tokens?: Tokens;
}

export function blankReply(): ChatReply {
  return { text: '', reasoning: '', refusal: '', finish: '' };
}

function tokensIn(usage: unknown): Tokens | undefined {
  const fields = fieldsOf(usage);
  const counts = [fields.prompt_tokens, fields.completion_tokens, fields.total_tokens].map(
    (count) => (typeof count === 'number' && count >= 0 ? count : undefined),
  );
  if (counts.every((count) => count === undefined)) return undefined;
  const [prompt = 0, completion = 0, total = 0] = counts;
  return { prompt, completion, total: Math.max(total, prompt + completion) };
}

/** Fills `reply` as it goes, so that the caller keeps what arrived before a failure. */
export function chatReader(
  connection: Connection,
  reply: ChatReply,
  onGrowth: () => void,
): ReplyReader<void> {
  function absorb(json: unknown, response: Response): void {
    const chunk = fieldsOf(json);
    const choice = fieldsOf(itemsOf(chunk.choices)[0]);
    const { text, reasoning, refusal } = readMessage(fieldsOf(choice.delta ?? choice.message));
    reply.text += text;
    reply.reasoning += reasoning;
    reply.refusal += refusal;
    reply.finish = textOf(choice.finish_reason) || reply.finish;
    reply.servedModel ??= textOf(chunk.model) || undefined;
    reply.fingerprint ??= textOf(chunk.system_fingerprint) || undefined;
    reply.replyId ??= textOf(chunk.id) || undefined;
    reply.tokens = tokensIn(chunk.usage ?? fieldsOf(chunk.x_groq).usage) ?? reply.tokens;
    if (text || reasoning) onGrowth();

    const failure = [json, choice].find(holdsError);
    if (failure) throw serverError(connection, response, failure);
  }

  return async (pieces, response) => {
    let isStream = false;
    let isDone = false;
    let whole = '';
    const parser = createParser({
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
        absorb(json, response);
      },
    });

    // The content decides what this is: gateways mislabel both kinds.
    for await (const piece of pieces) {
      if (!isStream) whole += piece;
      parser.feed(piece);
      if (isDone) break;
    }
    parser.feed('\n\n');

    if (isStream || /^\s*(:|$)/.test(whole)) {
      if (reply.finish) return;
      throw new EndpointError(
        "The stream ended before the model had finished. Check the server's log.",
        { outlook: 'lost' },
      );
    }
    const json = parseJson(whole);
    absorb(json, response);
    if (!Array.isArray(fieldsOf(json).choices)) throw foreignReply(connection);
  };
}
