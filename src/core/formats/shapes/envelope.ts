import { isJsonMap, type JsonObject } from '../../json';
import { quote } from '../refusal';
import { namesCi } from '../table/headings';
import { nameIn } from '../table/node-names';
import type { Shape } from './shape';

const DEEPEST_ENVELOPE = 3;

/** Finds everything inside the envelope that holds episodes, each with its path. */
function envelopedIn(
  value: JsonObject,
  above: string[] = [],
): { path: string; content: unknown }[] {
  if (above.length >= DEEPEST_ENVELOPE || Object.keys(value).some(namesCi)) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (isJsonMap(inner)) return envelopedIn(inner, [...above, key]);
    const first: unknown = Array.isArray(inner) && inner[0];
    if (!isJsonMap(first)) return [];
    const holdsEpisodes = Object.keys(first).some(namesCi);
    // The object around either of these lists is kept, because it holds their names and times.
    if (key === 'episodes' || key === 'nodes') {
      const fits = holdsEpisodes || Array.isArray(first.episodes);
      return fits ? { path: above.join('.'), content: value } : [];
    }
    return holdsEpisodes ? { path: [...above, key].join('.'), content: inner } : [];
  });
}

/**
 * A reply's envelope, such as `{"data": [...]}`, is first read as an episode itself. If that finds
 * no numbers, the import starts over and reads the list inside.
 */
export const envelope: Shape = {
  isWholeDocument: true,
  open: (context) => (value) => {
    const { pass } = context.collector;
    const [found, other] = envelopedIn(value);
    if (!found || other) return false;
    const path = quote(found.path);
    if (pass.lateFacts.envelope !== 'open') {
      pass.lateFacts.envelope = 'seen';
      pass.warn(
        `There are episodes under ${path}. To read those instead, give that path.`,
        'jsonPath',
      );
      return false;
    }
    pass.warn(`Read the episodes under ${path}, and left out the rest of the JSON.`);
    context.item(found.content, Array.isArray(found.content) ? nameIn(value) : undefined);
    return true;
  },
};
