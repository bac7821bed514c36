import { areComparable } from '../../core/agreement/embedding';
import { plural } from '../../core/text';
import type { Connection } from './connection';
import { EndpointError } from './endpoint-error';
import { fieldsOf } from './loose-json';
import { foreignReply, requestJson, type CallOptions } from './request';

function unusable(what: string): EndpointError {
  return new EndpointError(`The server sent ${what}. Check that this is an embedding model.`, {
    outlook: 'hopeless',
  });
}

/** Gets a vector for each text in one request. Throws an EndpointError, or a cancel's reason. */
export async function embed(
  connection: Connection,
  texts: readonly string[],
  options: CallOptions,
): Promise<number[][]> {
  const { extraBody, model } = connection.endpoint;
  const body = { ...extraBody, model, input: texts };
  const { data } = fieldsOf(await requestJson(connection, '/embeddings', body, options));
  if (!Array.isArray(data)) throw foreignReply(connection);
  if (data.length !== texts.length) {
    throw unusable(`${plural(data.length, 'vector')} for ${plural(texts.length, 'answer')}`);
  }
  // Servers need not keep the order, and some leave the index out.
  const byIndex = new Map(
    data.map(fieldsOf).map(({ index, embedding }, place) => [index ?? place, embedding]),
  );
  const vectors = texts.map((_, index) => byIndex.get(index));
  if (!areComparable(vectors)) {
    throw unusable('vectors that are missing, all zero, of unequal length or not numbers');
  }
  return vectors;
}
