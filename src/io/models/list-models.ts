import type { Connection } from './connection';
import { fieldsOf, textOf } from './loose-json';
import { foreignReply, requestJson } from './request';

// Listing gives up early, because the user is waiting at a form and can type the name instead.
const IMPATIENT = { silenceMs: 15_000, totalMs: 30_000, backoffMs: [500], longestWaitMs: 3000 };

/** The names of the endpoint's models, sorted. Throws an error whose message is fit to show. */
export async function listModels(connection: Connection, signal?: AbortSignal): Promise<string[]> {
  const reply = await requestJson(connection, '/models', undefined, { signal, timing: IMPATIENT });
  const listed = Array.isArray(reply) ? reply : fieldsOf(reply).data;
  // Ollama sends null until a model has been pulled.
  if (listed === null) return [];
  if (!Array.isArray(listed)) throw foreignReply(connection);
  const names = listed.map((model) => textOf(model) || textOf(fieldsOf(model).id)).filter(Boolean);
  return [...new Set(names)].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}
