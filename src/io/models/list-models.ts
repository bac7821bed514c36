import { mapIn, stringIn } from '../../core/json';
import { PRESETS } from '../../core/probes/presets';
import type { Connection } from './connection';
import { foreignReply, requestJson } from './request';

// Listing gives up early, because the user is waiting at a form and can type the name instead.
const IMPATIENT = { silenceMs: 15_000, totalMs: 30_000, backoffMs: [500], longestWaitMs: 3000 };
// A server that never reaches its last page must not be asked for ever.
const MOST_PAGES = 50;

/** The names of the endpoint's models, sorted. Throws an error whose message is fit to show. */
export async function listModels(connection: Connection, signal?: AbortSignal): Promise<string[]> {
  const names = new Set<string>();
  let query = PRESETS[connection.endpoint.preset].listing?.query;
  for (let page = 0; page < MOST_PAGES; page++) {
    const options = { signal, query, timing: IMPATIENT };
    const reply = await requestJson(connection, '/models', undefined, options);
    const { data, has_more, last_id } = mapIn(reply);
    const listed = Array.isArray(reply) ? reply : data;
    // Ollama sends null until a model has been pulled.
    if (listed === null) break;
    if (!Array.isArray(listed)) throw foreignReply(connection);
    const known = names.size;
    const found = listed.map((model) => stringIn(model) || stringIn(mapIn(model).id));
    for (const name of found) if (name) names.add(name);
    if (has_more !== true || names.size === known) break;
    query = { ...query, after_id: stringIn(last_id) || found.at(-1)! };
  }
  return [...names].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}
