/** Gathers a chat reply, streamed or whole. */
import { parseJson } from '../../core/json';
import { createParser } from 'eventsource-parser';
import { LONGEST_ANSWER, type SampleText, type Tokens } from '../../core/probes/sample';
import { formatCount, sliceWhole } from '../../core/text';
import type { Connection } from './connection';
import { EndpointError } from './endpoint-error';
import { fieldsOf, itemsOf, textOf } from './loose-json';
import { readMessage } from './reasoning';
import { endlessReply, foreignReply, LONGEST_MESSAGE, type ReplyReader } from './request';
import { holdsError, serverError } from './server-error';

// Names and ids are kept in every row of the history, so a broken server must not bloat them.
const LONGEST_NAME = 1000;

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

function nameIn(value: unknown): string | undefined {
  return textOf(value).slice(0, LONGEST_NAME) || undefined;
}

/** Adds a message or a delta to `reply`, and throws once that has passed the longest answer. */
function extend(reply: ChatReply, added: ReturnType<typeof readMessage>): void {
  for (const part of ['reasoning', 'text', 'refusal'] as const) {
    const room = LONGEST_ANSWER - reply.reasoning.length - reply.text.length - reply.refusal.length;
    reply[part] += sliceWhole(added[part], 0, room);
    if (added[part].length <= room) continue;
    throw new EndpointError(
      `The answer ran past Waver's limit of ${formatCount(LONGEST_ANSWER)} characters and was cut off there. The model may be looping. Check that the server obeys the token cap.`,
      { outlook: 'lost', runaway: true },
    );
  }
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
    reply.finish = nameIn(choice.finish_reason) ?? reply.finish;
    reply.servedModel ??= nameIn(chunk.model);
    reply.fingerprint ??= nameIn(chunk.system_fingerprint);
    reply.replyId ??= nameIn(chunk.id);
    reply.tokens = tokensIn(chunk.usage ?? fieldsOf(chunk.x_groq).usage) ?? reply.tokens;
    const added = readMessage(fieldsOf(choice.delta ?? choice.message));
    extend(reply, added);
    if (added.text || added.reasoning) onGrowth();

    const failure = [json, choice].find(holdsError);
    if (failure) throw serverError(connection, response, failure);
  }

  return async (pieces, response) => {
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
        absorb(json, response);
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
