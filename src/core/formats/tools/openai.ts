/** Reads OpenAI's completions and responses, alone or as the lines of a Batch's output. */
import { isJsonMap, listIn, mapIn, type JsonMap } from '../../json';
import type { LoggedAnswer, LoggedReply } from '../answers/logged-answer';
import { ReadAgain } from '../pass';
import { quote, Refusal } from '../refusal';
import { listingShape } from '../shapes/listing';
import type { Collector } from '../table/collector';
import { asText, failedCall, firstText, questionIn, replyIn } from './call-parts';
import { recordShape } from './record-shape';

const COMPLETION = 'a completion with choices';
const CHUNK = 'chat.completion.chunk';

function isCompletion({ object, choices, output }: JsonMap): boolean {
  if (object === 'response') return Array.isArray(output);
  if (object === 'chat.completion' || object === 'text_completion') return Array.isArray(choices);
  return isJsonMap(mapIn(listIn(choices)[0]).message);
}

/** The Responses endpoint lists a reply's messages and calls among its reasoning and searches. */
function replyOfResponse({ output, incomplete_details }: JsonMap): LoggedReply {
  const content = listIn(output)
    .map(mapIn)
    .flatMap((item) => {
      if (item.type === 'function_call') return item;
      return item.type === 'message' ? listIn(item.content) : [];
    });
  return { ...replyIn({ content }), finishReason: firstText(mapIn(incomplete_details).reason) };
}

function repliesOf(body: JsonMap): LoggedReply[] {
  if (body.error) return [failedCall(body.error)];
  if (body.object === 'response') return [replyOfResponse(body)];
  const replies = listIn(body.choices)
    .map(mapIn)
    .map(({ message, text, finish_reason, error }) =>
      error
        ? failedCall(error)
        : {
            ...replyIn({ content: asText(text), ...mapIn(message) }),
            finishReason: firstText(finish_reason),
          },
    );
  return replies.length > 0 ? replies : [failedCall(undefined)];
}

/**
 * Returns the reader of replies and errors. An error names no model and no time. It takes those of
 * the reply before it, or else of the first, so that it counts against the model that was called.
 */
function bodyReader({ pass, answers, episodes }: Collector): (body: JsonMap) => boolean {
  const { lateFacts } = pass;
  let latest: Pick<LoggedAnswer, 'model' | 'time'> | undefined = lateFacts.firstCompletion;
  // Until a completion showed what the input is, an error could only be taken for an episode.
  let hasEarlyError = !latest && episodes.length > 0;
  return (body) => {
    if (body.object === CHUNK) {
      throw new Refusal(
        'These are the chunks of a streamed completion. Log each completion whole, or ask without stream.',
      );
    }
    if (isCompletion(body)) {
      latest = { model: firstText(body.model), time: body.created ?? body.created_at };
      if (hasEarlyError) {
        lateFacts.firstCompletion = latest;
        throw new ReadAgain();
      }
    } else if (!body.error) return false;
    hasEarlyError = !latest;
    // The reply does not hold its prompt, but people add it when they save one.
    const question = questionIn(body.messages ?? body.prompt);
    answers.add({ ...latest, ...question, replies: repliesOf(body) });
    return true;
  };
}

export const openAiCompletion = recordShape({
  label: 'OpenAI chat completions',
  textKeys: ['error'],
  expectation: COMPLETION,
  fits: (body, { firstCompletion }) =>
    isCompletion(body) || body.object === CHUNK || Boolean(firstCompletion && body.error),
  open: bodyReader,
});

/** The endpoint that lists stored completions puts them under `data`. */
export const openAiCompletionList = listingShape({
  label: 'OpenAI chat completions',
  path: ['data'],
  noun: 'completion',
  open(_, first, { collector }) {
    if (!isCompletion(mapIn(first))) return undefined;
    const read = bodyReader(collector);
    return (item) => {
      if (!read(mapIn(item)))
        collector.pass.badRow(`there is ${quote(item)}; expected ${COMPLETION}`);
    };
  },
});

function isBatchRequest({ url, body }: JsonMap): boolean {
  return typeof url === 'string' && isJsonMap(body);
}

function isBatchLine(line: JsonMap): boolean {
  const { custom_id, response, error } = line;
  const { body, status_code } = mapIn(response);
  const hasOutcome = (body ?? status_code) !== undefined || (!response && Boolean(error));
  return custom_id !== undefined && (hasOutcome || isBatchRequest(line));
}

export const openAiBatchLine = recordShape({
  label: 'OpenAI Batch output',
  textKeys: ['custom_id'],
  expectation: `a line of a Batch's output, with an error or ${COMPLETION}`,
  fits: isBatchLine,
  open(collector) {
    const read = bodyReader(collector);
    return (line) => {
      if (isBatchRequest(line)) {
        throw new Refusal(
          "This is the input of an OpenAI Batch, which holds no answers. Import the Batch's output file.",
        );
      }
      const { status_code, body } = mapIn(line.response);
      const status = Number(status_code) >= 400 && `HTTP ${asText(status_code)}`;
      const error = line.error || mapIn(body).error || status;
      return read(error ? { error } : mapIn(body));
    };
  },
});
