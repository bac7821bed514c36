import { isJsonMap, type JsonObject } from '../../json';
import { OWN_KINDS } from '../format-names';
import { quote } from '../refusal';
import { SERIES_HEADINGS, TIME_HEADINGS } from '../table/headings';
import { NodeNames } from '../table/node-names';
import type { Shape } from './shape';

const NAME_KEYS = [...SERIES_HEADINGS, 'name'];

const timeKeyOf = (value: JsonObject): string | undefined =>
  TIME_HEADINGS.find((key) => key in value);

/** Takes a node's names away, since the fleet names its series, and gives it the round's time. */
function contentOf(node: JsonObject, round: JsonObject): JsonObject {
  const entries = Object.entries(node).filter(([key]) => !NAME_KEYS.includes(key));
  const timeKey = timeKeyOf(round);
  if (timeKey && !timeKeyOf(node)) entries.push([timeKey, round[timeKey]]);
  return Object.fromEntries(entries);
}

function hasScores(node: unknown): boolean {
  const scores = isJsonMap(node) ? node.scores : node;
  return Array.isArray(scores) && typeof scores[0] === 'number';
}

/** A fleet, `{"nodes": [...]}`, gives a series for each node. */
export const fleet: Shape = {
  label: OWN_KINDS.fleet,
  open(context) {
    const { pass, scores } = context.collector;
    const nodeNames = new NodeNames();
    return (round) => {
      if (!Array.isArray(round.nodes)) return false;
      if (round.nodes.some(hasScores)) scores.takeRunLength(round, round.nodes.length);
      const seen = new Set<string>();
      if (round.nodes.length === 0) pass.warn('A round without nodes was left out.');
      pass.each(round.nodes, undefined, (node: unknown, index) => {
        const name = nodeNames.of(isJsonMap(node) ? node : {}, index, seen);
        if (context.streamedNodes.has(node)) return;
        const list = isJsonMap(node) ? node.episodes : node;
        if (Array.isArray(list) && list.length === 0)
          pass.warn(`The node ${quote(name)} has no episodes, and was left out.`);
        pass.node = `series ${quote(name)}`;
        context.item(isJsonMap(node) ? contentOf(node, round) : node, name);
      });
      pass.node = '';
      return true;
    };
  },
};
