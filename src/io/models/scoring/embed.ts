import { mapIn } from '../../../core/json';
import { areComparable } from '../../../core/agreement/embedding';
import type { Task } from '../../../core/task';
import { plural } from '../../../core/text';
import type { Connection } from '../connection';
import { EndpointError } from '../errors/endpoint-error';
import { UNKNOWN_FIELD } from '../sampling/parameters';
import { clearRepeat, foreignReply, requestJson, type CallOptions } from '../request';

// One endpoint may both chat and embed, and its extra body fields are mostly meant for the chat.
const CHAT_FIELD =
  /^(top_\w+|(min|typical)_p|(min|max)_\w*tokens|stop\w*|tools?|functions?|audio|modalities|prediction|store|verbosity|service_tier|grammar|samplers|n_predict|ignore_eos|best_of)$|penalty|logprobs|logit_bias|reasoning|think|tool_|function_call|response_format|json_schema|chat_template|web_search|guided_|structured_|mirostat|prompt_cache|cache_prompt|safe_prompt|safety_/;

function unusable(what: string): EndpointError {
  return new EndpointError(`The server sent ${what}. Check that this is an embedding model.`, {
    outlook: 'hopeless',
  });
}

/** Posts `request` with the `extra` fields, less any that the server says it does not know. */
async function post(
  connection: Connection,
  request: object,
  extra: [string, unknown][],
  options: CallOptions,
): Promise<unknown> {
  try {
    const body = { ...Object.fromEntries(extra), ...request };
    return await requestJson(connection, '/embeddings', body, options);
  } catch (error) {
    if (!(error instanceof EndpointError)) throw error;
    const clues = error.fault.objection?.clues ?? '';
    const named = new Set(clues.split(/\W+/));
    const rest = extra.filter(([field]) => !named.has(field));
    if (!UNKNOWN_FIELD.test(clues) || rest.length === extra.length) throw error;
    await clearRepeat(connection, error);
    return post(connection, request, rest, options);
  }
}

/** Gets a vector for each text in one request. Throws an EndpointError, or a cancel's reason. */
export async function embed(
  connection: Connection,
  texts: readonly string[],
  { report, ...options }: CallOptions & Partial<Task>,
): Promise<number[][]> {
  const { extraBody, model } = connection.endpoint;
  const extra = Object.entries(extraBody).filter(([field]) => !CHAT_FIELD.test(field));
  const onNote = (note: string): void => report?.({ label: `Embedding the answers. ${note}` });
  const request = { model, input: texts };
  const { data } = mapIn(await post(connection, request, extra, { ...options, onNote }));
  if (!Array.isArray(data)) throw foreignReply(connection);
  if (data.length !== texts.length) {
    throw unusable(`${plural(data.length, 'vector')} for ${plural(texts.length, 'answer')}`);
  }
  // Servers need not keep the order, and some leave the index out.
  const byIndex = new Map(
    data.map(mapIn).map(({ index, embedding }, place) => [index ?? place, embedding]),
  );
  const vectors = texts.map((_, index) => byIndex.get(index));
  if (!areComparable(vectors)) {
    throw unusable('vectors that are missing, all zero, of unequal length or not numbers');
  }
  return vectors;
}
